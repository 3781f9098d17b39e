// A connection to a missing path fails in the pending phase, before the first immediate.
// @hosts node
// @order fixed
const net = require('node:net');

setImmediate(() => console.log('immediate'));
const socket = net.connect('missing.sock');
socket.on('error', (error) => console.log(error.message));
socket.on('close', (hadError) => console.log('close ' + hadError));
Promise.resolve().then(() => console.log('reaction'));
