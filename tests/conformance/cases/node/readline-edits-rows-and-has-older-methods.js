// The methods that begin with _ edit the line, and typing goes through them. An entry of the
// history may have several rows, between which Up and Down move.
// @hosts node
// @order fixed
const { PassThrough } = require('node:stream');
const readline = require('node:readline');

process.env.TERM = 'xterm';
let drawn = '';
const output = Object.assign(new PassThrough(), { write: (text) => (drawn += text) });
const history = ['third\rsecond\rfirst', 'older'];
const lines = readline.createInterface({ input: new PassThrough(), output, terminal: true, history });
const show = (step) => {
  console.log(step, JSON.stringify([lines.line, lines.cursor, drawn]));
  drawn = '';
};

for (const name of ['up', 'up', 'up', 'down', 'up', 'up', 'down', 'down']) {
  lines.write(null, { name });
  show(name);
}

lines.on('line', (line) => console.log('line', line, history.length));
lines._insertString('one two three four');
const steps =
  '_wordLeft _deleteWordLeft _deleteLeft _deleteRight _wordLeft _deleteWordRight _wordRight ' +
  '_deleteLineRight _line _historyPrev _deleteLineLeft _historyNext';
for (const name of steps.split(' ')) {
  lines[name]();
  show(name);
}

const { _insertString: insert } = lines;
lines._insertString = (text) => insert.call(lines, text.toUpperCase());
lines.write('loud\n');
lines.close();
