// The functions of built-in modules are plain values, however late they load; and what else
// `process` tells of itself.
// @hosts node
// @order fixed
const util = require('util');

for (const [owner, name] of [
  [process, 'kill'],
  [process, 'emitWarning'],
  [util, 'inspect'],
  [require('crypto'), 'createHmac'],
]) {
  const { value, ...rest } = Object.getOwnPropertyDescriptor(owner, name);
  console.log(name, typeof value, rest);
}

const flags = process.allowedNodeEnvironmentFlags.add('--other');
console.log(['--no-warnings', 'no_warnings', 'r', '--require=a', '--other'].map((it) => flags.has(it)));
console.log(Object.keys(process.resourceUsage()), Object.keys(process.threadCpuUsage()));
for (const since of [1, {}, { user: -1, system: 0 }]) {
  try {
    process.cpuUsage(since);
  } catch (error) {
    console.log(`${error}`);
  }
}

process.env.CUT = 'a\0b';
process.env['A=B'] = 'c';
console.log(process.env.CUT, process.env['A=B']);

const [kept, dropped] = [{ name: 'kept' }, { name: 'dropped' }];
const show = (object, event) => console.log(object.name, event);
process.finalization.register(kept, show);
process.finalization.registerBeforeExit(kept, show);
process.finalization.register(dropped, show);
process.finalization.unregister(dropped);
globalThis.kept = kept;

require('diagnostics_channel').subscribe('child_process', (message) => {
  console.log(message.process.constructor.name);
});
new (require('child_process').ChildProcess)();

import('node:os').then((os) => {
  require('os').hostname = () => 'replaced';
  console.log(os.hostname() === 'replaced');
  require('module').syncBuiltinESMExports();
  console.log(os.hostname());
});
