// A closed port can be transferred, and leaves alone the ports that it is asked to send.
// @hosts browser
// @order fixed
const [closed, open] = [new MessageChannel(), new MessageChannel()];
closed.port1.close();
closed.port1.postMessage(0, [open.port2]);
open.port2.onmessage = ({ ports }) => console.log('still here, and got ' + ports.length);
open.port1.postMessage(0, [closed.port1]);
try { open.port1.postMessage(0, [closed.port1]); } catch (error) { console.log(error.name); }
