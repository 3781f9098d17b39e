// On a terminal, readline decodes keys, edits the line and recalls earlier ones.
// @hosts node
// @order fixed
const readline = require('node:readline/promises');
const { PassThrough } = require('node:stream');
const input = new PassThrough();
const lines = readline.createInterface({ input, output: new PassThrough().resume(), terminal: true });
lines.on('line', (line) => console.log(line)).on('close', () => console.log('close', lines.history));
input.on('keypress', (text, key) => key.sequence.length > 1 && console.log(text, key.name, key.ctrl, key.meta));
input.write('wrld\x1b[D\x1b[D\x1b[Do\x01hello \r\nfirst second\x17third😀\x7f\r\x1b[A\x1b[A\x1b[1;5D\x0bagain\r\x04');
