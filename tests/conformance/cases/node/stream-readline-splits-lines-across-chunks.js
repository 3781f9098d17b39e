// readline gives whole lines however the input is cut; a question takes the next line for itself.
// @hosts node
// @order fixed
const readline = require('node:readline');
const { PassThrough } = require('node:stream');
const input = new PassThrough();
const lines = readline.createInterface({ input, output: process.stdout, crlfDelay: Infinity });
for (const event of ['line', 'pause', 'close']) lines.on(event, (...args) => console.log(event, args));
lines.question('name? ', (answer) => console.log('answer', answer));
const bytes = Buffer.from('Zoë\r\n\nsecond\rlast');
for (const byte of bytes) input.write(Buffer.of(byte));
input.end();
