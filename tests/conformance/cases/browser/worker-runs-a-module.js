// A module worker imports statically and dynamically, and has no importScripts.
// @hosts browser
// @order fixed
new Worker('support/worker-module.mjs', { type: 'module' }).onmessage = ({ data }) => console.log(data);
