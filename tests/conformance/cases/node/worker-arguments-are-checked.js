// The code of the error that each bad argument of worker_threads gives, and what an error keeps on its way out.
// @hosts node
// @order fixed
const { Worker, MessageChannel, BroadcastChannel, moveMessagePortToContext } = require('worker_threads');
const outcome = (run) => { try { run(); return 'ok'; } catch (error) { return error.code ?? error.name; } };
const row = (name, values, run) => console.log(name, values.map((value) => outcome(() => run(value))).join(' '));
for (const name of ['execArgv', 'argv', 'env', 'name']) row(name, [1, 'text'], (value) => new Worker('', { eval: true, [name]: value }));
row('execArgv', [['--no-warnings']], (execArgv) => new Worker('', { eval: true, execArgv }));
row('filename', [undefined, 1, 'name.js', new URL('https://localhost/')], (name) => new Worker(name));
row('workerData', [() => {}, new MessageChannel().port1], (workerData) => new Worker('', { eval: true, workerData }));
const { port1 } = new MessageChannel();
row('transfer', [0, 'text', { transfer: 0 }, [1], [port1], {}, null], (list) => port1.postMessage(0, list));
row('move', [1], (port) => moveMessagePortToContext(port, {}));
row('BroadcastChannel', [Symbol()], (name) => new BroadcastChannel(name));
const run = (code, options) => new Promise((done) => {
  let seen;
  new Worker(code, { eval: true, ...options }).on('message', (value) => (seen = value)).on('error', (error) => (seen = error)).on('exit', (status) => done([seen, status]));
});
(async () => {
  const [error] = await run("class Own extends RangeError {}; throw Object.assign(new Own('text', { cause: new TypeError('why') }), { code: 1 })");
  console.log(error instanceof RangeError, error.name, error.code, error.cause.message, Object.keys(error));
  for (const code of ["throw Symbol.for('a')", 'throw null', 'throw 1n', "process.on('exit', () => { process.exitCode = 9 }); throw 1", "process.on('uncaughtException', () => { throw 2 }); throw 1"])
    console.log(await run(code));
  const say = (text) => `let r; try { r = ${text} } catch (e) { r = e.code + ' ' + e.message } require('worker_threads').parentPort.postMessage(r)`;
  for (const text of ['process.umask(0)', 'typeof process.umask()', 'process.setgroups([])', 'process.initgroups.disabled', 'process.chdir.disabled', 'typeof process.send', 'process.argv[1]', '__filename', 'require("worker_threads").threadName'])
    console.log(text, ...(await run(say(text))));
})();
