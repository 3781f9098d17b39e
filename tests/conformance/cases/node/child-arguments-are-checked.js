// The code of the error that each bad argument of child_process gives.
// @hosts node
// @order fixed
const cp = require('child_process');
const outcome = (run) => { try { run()?.on?.('error', () => {}); return 'ok'; } catch (error) { return error.code?.replace('ERR_', '') ?? error.name; } };
const row = (name, values, run) => console.log(name, values.map((value) => outcome(() => run(value))).join(' '));
const values = [null, false, true, 0, -1, 3.1, NaN, '', 'a\0b', [], {}, () => {}];
for (const name of ['cwd', 'detached', 'shell', 'argv0', 'windowsHide', 'windowsVerbatimArguments', 'timeout', 'maxBuffer', 'killSignal', 'input'])
  row(name, values, (value) => cp.spawnSync('no-such-program', { [name]: value }));
row('uid', [true, 3.1, NaN, '0'], (uid) => cp.spawnSync('no-such-program', { uid }));
row('stdio', ['other', 'ipc', 600, ['other'], [{}], ['ipc', 'ipc']], (stdio) => cp.spawn('no-such-program', { stdio }));
const odd = [undefined, null, 'text', 1, [], {}, () => {}];
row('spawn args', odd, (value) => cp.spawn('no-such-program', value));
row('spawn options', odd, (value) => cp.spawn('no-such-program', [], value));
row('spawnSync options', odd, (value) => cp.spawnSync('no-such-program', [], value));
row('execFileSync options', odd, (value) => cp.execFileSync('true', [], value));
row('execFile args', odd, (value) => cp.execFile('no-such-program', value));
row('execFile options', odd, (value) => cp.execFile('no-such-program', [], value));
row('execFile callback', odd, (value) => cp.execFile('no-such-program', [], {}, value));
row('execFile third', odd, (value) => cp.execFile('no-such-program', {}, value));
row('execFile after callback', odd, (value) => cp.execFile('no-such-program', () => {}, value));
const execPath = 'no-such-program';
row('fork path', odd, (value) => cp.fork(value, { execPath }));
row('fork options', ['text', 1, [], () => {}], (value) => cp.fork('x', [], value));
row('fork stdio', ['other', ['pipe']], (stdio) => cp.fork('x', { execPath, stdio }));
row('serialization', [null, 'other', 1], (serialization) => cp.spawn(execPath, { serialization }));
row('ChildProcess', [undefined, {}, { file: 1 }, { file: execPath, args: 1 }, { file: execPath, envPairs: 1, stdio: ['ipc'] }, { file: execPath }],
  (options) => { const child = new cp.ChildProcess().on('error', () => {}); child.spawn(options); });
const child = cp.spawn('true', { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] }).on('error', () => {});
row('send handle', ['text', {}, null], (handle) => child.send('x', handle, () => {}));
row('send options', [null, 'text', 1, {}], (options) => child.send('x', null, options, () => {}));
row('kill', ['other', 1000, {}], (signal) => child.kill(signal));
console.log([cp.exec, cp.execFile].map((run) => require('util').promisify(run).name));
const { stdout, output } = cp.spawnSync(execPath);
console.log(stdout, output);
