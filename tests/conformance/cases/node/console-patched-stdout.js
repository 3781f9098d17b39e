// The console indents groups, draws tables, and writes through a patched process.stdout.
// @hosts node
// @order fixed
console.group('group');
console.log('two\nlines', { a: 1 });
console.count();
console.groupEnd();
console.log(1.5, null, undefined, true, 'lone \ud800');
console.table([{ a: 1, b: '中' }, { c: [2] }, 3]);
console.table(new Map([['key', 'value']]));

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `> ${text}`);
console.log('patched');
new console.Console(process.stdout).error('%d errors', 0);
