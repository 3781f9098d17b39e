// Aborting kills the child and emits 'error' inside abort(); 'exit' follows from the loop.
// @hosts node
// @order fixed
const { spawn } = require('node:child_process');

const controller = new AbortController();
const child = spawn('cat', { signal: controller.signal });
child.on('error', (error) => console.log('error ' + error.name));
child.on('spawn', () => { controller.abort(); console.log('after abort()'); });
child.on('close', (code, signal) => console.log('close', code, signal));
