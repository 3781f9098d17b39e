// readline names keys, edits, recalls and completes lines, and checks its options, as Node does.
// @hosts node
// @order fixed
const readline = require('readline');
const { PassThrough, Writable } = require('stream');
process.env.TERM = 'xterm';
const show = (...values) => console.log(JSON.stringify(values));

const keys = new PassThrough();
readline.emitKeypressEvents(keys);
keys.on('keypress', (text, key) => show(text, ...Object.values(key)));
keys.emit('data', 'aZ\x01\x1bb\x1bB\x1b\r\x1b\x1b[A\x1b[1;5C\x1bO2P\x1b[[B\x1b[[5~\x1b[3$\x1b[7^\x1b[a\x1bOd\x1b[Z\x1b[200~\x1b[3;3~\x1b[31m\x1b#😀\x1b\x1b\x1b');
for (const character of '\x1b[1;2D\x1b[24~') keys.emit('data', character);

function type(chunks, options, api = readline) {
  let drawn = '';
  const output = Object.assign(new Writable({ write(chunk, _, done) { drawn += chunk; done(); } }), { columns: 20 });
  const input = new PassThrough();
  const lines = api.createInterface({ input, output, terminal: true, ...options });
  lines.on('line', (line) => show('line', line)).prompt();
  for (const chunk of chunks) input.emit('data', chunk);
  const report = () => show(lines.line, lines.cursor, lines.getCursorPos(), lines.history, lines.historyIndex, drawn);
  report();
  return { lines, input, report };
}
const [UP, DOWN, LEFT] = ['\x1b[A', '\x1b[B', '\x1b[D'];
const completer = (text) => [['apple', 'apply', '', 'apricot'].filter((word) => word === '' || word.startsWith(text)), text];
type(['one two.three', '\x17', '\x1bb', '\x1bb', '\x1bd', '\x1bf']);
type(['abc', '\x15', 'xyz', LEFT, '\x0b', '\x19', '\x1by', '\x1f', '\x1f', '\x1e']);
type(['cat\r', 'dog\r', 'cow\r\n', 'c', UP, UP, UP, DOWN]);
type(['a\r', 'b\r', 'a\r', 'c\r', '\x10', '\x10', '\x0e'], { removeHistoryDuplicates: true, historySize: 2 });
type([...'a\t0123456789あいう', LEFT, '\x01', '\x0c'], { tabSize: 4 });
type(['a', '\t', '\t', 'x\ty'], { completer });
process.env.TERM = 'dumb';
type(['ab', LEFT, 'c', '\r']);
process.env.TERM = 'xterm';

for (const options of [{ tabSize: 0 }, { tabSize: '1' }, { historySize: -1 }, { historySize: '1' }, { history: 1 }, { escapeCodeTimeout: NaN }, { completer: 1 }, { signal: 1 }]) {
  try { readline.Interface({ input: new PassThrough(), ...options }); } catch (error) { show(error.name, error.code); }
}
const { Readline } = readline.promises;
const screen = new Readline(new PassThrough());
for (const call of [() => new Readline({}), () => screen.cursorTo(), () => screen.moveCursor(1), () => screen.clearLine(2), () => new Readline(keys, { autoCommit: 1 })]) {
  try { call(); } catch (error) { show(error.message); }
}

(async () => {
  const long = new PassThrough();
  const backlog = readline.createInterface({ input: long })[Symbol.asyncIterator]()[Symbol.for('nodejs.watermarkData')];
  long.emit('data', 'a\n'.repeat(1025));
  show(backlog.size, backlog.low, backlog.high, backlog.isPaused, long.isPaused());

  const { lines, input, report } = type(['a', '\t'], { completer: async (text) => completer(text) }, readline.promises);
  await new Promise(setImmediate);
  report();
  const answer = lines.question('name? ');
  input.emit('data', '\x03');
  await answer.catch((error) => show(error.name, error.message));
  try { lines.write('x'); } catch (error) { show(error.code); }
})();
