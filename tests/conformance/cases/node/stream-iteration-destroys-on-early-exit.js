// Leaving a stream's for-await early destroys the stream; a stream's error is thrown into the loop.
// @hosts node
// @order fixed
const { PassThrough, Readable, duplexPair } = require('node:stream');
const { json } = require('node:stream/consumers');
(async () => {
  const numbers = Readable.from([1, 2, 3]);
  for await (const number of numbers) if (number === 2) break;
  console.log(numbers.destroyed);
  const kept = Readable.from([1, 2, 3]);
  for await (const number of kept.iterator({ destroyOnReturn: false })) if (number === 1) break;
  console.log(await kept.map((number) => number * 2).toArray());
  const failing = new PassThrough();
  setImmediate(() => failing.destroy(new Error('broken')));
  try { for await (const chunk of failing) console.log(chunk); } catch (error) { console.log(error.message); }
  const [near, far] = duplexPair();
  near.end('{"a":1}');
  console.log(await json(far));
})();
