// What no recorded case can judge of the language. The programs pass on Node 26 too.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

function program(title, body) {
  test(title, async () => {
    const text = `const assert = require('assert/strict');
      (async () => {${body}})().then(() => console.log('ok'))`;
    const { stdout, stderr, code } = await runScript(text, { name: 'main.js' });
    assert.deepEqual([stdout, code], ['ok\n', 0], stderr);
  });
}

program(
  'a stack has a header, and begins where the error was made',
  String.raw`class Custom extends TypeError {}
  Custom.prototype.name = 'Custom';
  function make() { return new Custom('two\nlines', { cause: 1 }); }
  assert.match(make().stack, /^Custom: two\nlines\n    at make \(.*main.js:4:\d+\)\n    at .*main.js:5:/);
  assert.deepEqual([make().cause, Error('called').message], [1, 'called']);
  assert.equal(Object.getPrototypeOf(TypeError), Error);
  try { null.x; } catch (error) {
    assert.equal(error.constructor, TypeError);
    assert.equal(error.stack.split('\n')[0], String(error));
  }`,
);

program(
  'captureStackTrace and stackTraceLimit choose the frames',
  String.raw`const target = { name: 'Plain', message: 'object' };
  function inner() { Error.captureStackTrace(target, inner); }
  function outer() { inner(); }
  Error.stackTraceLimit = 1;
  outer();
  assert.match(target.stack, /^Plain: object\n    at outer \(.*\)$/);
  Error.stackTraceLimit = 0;
  assert.equal(new Error('bare').stack, 'Error: bare');`,
);

program(
  'prepareStackTrace gets call sites',
  `Error.prepareStackTrace = (error, sites) => sites;
  const [site] = (function named() { return new Error().stack; })();
  Error.prepareStackTrace = undefined;
  assert.deepEqual([site.getFunctionName(), site.getFileName(), site.getLineNumber()], ['named', __filename, 3]);`,
);

program(
  'recursion goes deep, and then throws a RangeError',
  `const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
  assert.equal(depth(10000), 10000);
  assert.throws(() => depth(Infinity), RangeError);
  assert.equal(typeof InternalError, 'undefined');`,
);

program(
  'a long backlog on an async generator is answered',
  `const generator = (async function* () { await 0; })();
  const results = await Promise.all(Array.from({ length: 20000 }, () => generator.next()));
  assert.ok(results.every(({ done }) => done));
  assert.deepEqual(await generator.return(1), { value: 1, done: true });`,
);

program(
  'what the engine lacks is supplied',
  `assert.deepEqual([typeof Symbol.dispose, typeof Symbol.asyncDispose], ['symbol', 'symbol']);
  assert.deepEqual(await Array.fromAsync([Promise.resolve(1), 2], async (n, i) => n + i), [1, 3]);
  assert.deepEqual(await Array.fromAsync({ length: 1, 0: Promise.resolve('a') }), ['a']);
  'left 12-34 right'.replace(/(\\d+)-(\\d+)/, '');
  const seen = [RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.leftContext];
  assert.deepEqual(seen, ['12', '34', '', '12-34', 'left ']);`,
);

program(
  'an unsigned BigInt of any width is not negative',
  `for (const bits of [0, 1, 32, 63, 64, 70, 200])
    assert.equal(BigInt.asUintN(bits, -1n), 2n ** BigInt(bits) - 1n);
  assert.equal(BigInt.asUintN(64, 2n ** 64n + 2n ** 63n), 2n ** 63n);
  assert.throws(() => BigInt.asUintN(-1, 1n), RangeError);
  assert.throws(() => BigInt.asUintN(8, 1), TypeError);`,
);

program(
  'text is segmented into graphemes',
  `const segments = [...new Intl.Segmenter().segment('e\\u0301🇳🇴a')];
  assert.deepEqual(segments.map(({ index }) => index), [0, 2, 6]);`,
);

test('a value too deep for JSON is refused, and the stack is whole afterwards', async () => {
  const { stdout } = await runScript(`
    const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], []);
    const recurse = (n) => (n === 0 ? 0 : recurse(n - 1) + 1);
    try { JSON.stringify(nested(100000)); } catch (error) { console.log(error.name); }
    console.log(JSON.stringify(nested(3000)).length, recurse(10000));`);
  assert.equal(stdout, 'RangeError\n6002 10000\n');
});
