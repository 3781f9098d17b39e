// exec's callback is the first listener for 'close', and has the output and the failure.
// @hosts node
// @order fixed
const { exec } = require('node:child_process');

const child = exec('echo out; echo err >&2; exit 2', (error, stdout, stderr) => {
  console.log('callback', error.code, error.killed, JSON.stringify([error.message, stdout, stderr]));
});
for (const event of ['spawn', 'exit', 'close']) child.on(event, () => console.log(event));
