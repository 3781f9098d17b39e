// Packages see and change every child by wrapping ChildProcess.prototype.spawn.
// @hosts node
// @order fixed
const { ChildProcess, exec } = require('child_process');

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  console.log(options.file, options.args, options.envPairs);
  options.envPairs.push('B=2');
  return spawn.call(this, options);
};
exec('echo $A$B', { env: { A: 1 } }, (error, output) => console.log(error, output));
