// The report of an 'error' event that nobody heard names the emitter's class and the emitting call.
// @hosts node
// @order fixed
const { spawnSync } = require('node:child_process');

const program = `
  class Door extends require('node:events') {}
  const error = new Error('stuck');
  (function knock() { new Door().emit('error', error); })();`;
const { stderr, status } = spawnSync(process.execPath, ['-e', program], { encoding: 'utf8' });
console.log(status, /^Emitted .*\n +at \w+/m.exec(stderr)?.[0]);
