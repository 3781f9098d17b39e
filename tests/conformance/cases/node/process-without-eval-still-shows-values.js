// A program that may not make code from text can still print values and load Node's modules.
// @hosts node
// @order fixed
const { spawnSync } = require('child_process');

const script = `
  for (const name of ['assert', 'fs', 'http', 'stream', 'util', 'worker_threads']) require(name);
  (function () { console.log({ list: arguments }); })(1);
  throw new Error('shown');`;
const options = ['--disallow-code-generation-from-strings', '-e', script];
const { status, stdout, stderr } = spawnSync(process.execPath, options, { encoding: 'utf8' });
console.log(status, stdout, /^Error: shown$/m.test(stderr));
