// importScripts, fetch and a nested worker go by the worker's own URL; the page ends once all are idle.
// @hosts browser
// @order fixed
new Worker('support/worker-imports.js').onmessage = ({ data }) => console.log(data);
