// RegExp.$1 and its kin tell of the last match that any method made.
// @hosts node browser
// @order fixed
const names = ['input', 'lastMatch', 'lastParen', 'leftContext', 'rightContext', '$1', '$2', '$9'];
const last = () => JSON.stringify(names.map((name) => RegExp[name]));
const results = [
  () => /(\d+)-(x)?/.test('中 12-34'),
  () => /none/.test('a failure changes nothing'),
  () => 'a1b2c'.replace(/(\d)/g, ''),
  () => 'one two'.match(/t(w)(o)/),
  () => /(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)(k)/.exec('abcdefghijkl'),
].map((match) => (match(), last()));
console.log(results.join('\n'));
