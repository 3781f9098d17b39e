// In a page, a logged value takes one line.
// @hosts browser
// @order fixed
class Point {}
console.log(1, null, undefined, Symbol('s'), /a/g);
console.log([1, 'two', [3], { four: 4 }, null], []);
console.log({ a: 1, b: 'two', c: [3], d: {}, e: true, f: 'cut' }, {});
console.log(new Map([[1, 2]]), new Set(), new Point(), Promise.resolve(), new Uint8Array(2));
console.group();
console.log('grouped');
