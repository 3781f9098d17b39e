// for-await calls and awaits return() on every early exit, and never after the last value or a failed step.
// @hosts node browser
// @order fixed
let jobs = 0;
(function count() { if (++jobs < 200) Promise.resolve().then(count); })();
const log = (text) => console.log(`${text} at job ${jobs}`);
const source = (name, next, key = Symbol.asyncIterator) => ({
  [key]: () => ({ next, return() { log(`${name}: return`); return name === 'primitive' ? 1 : {}; } }),
});
const endless = () => ({ value: null });
const attempt = async (name, loop) => {
  try { await loop(name); log(`${name}: ended`); } catch (error) { log(`${name}: ${error.name}`); }
};
(async () => {
  await attempt('exhausted', async (name) => { for await (const x of source(name, () => ({ done: true }))); });
  await attempt('failed step', async (name) => { for await (const x of source(name, () => Promise.reject(new URIError()))); });
  await attempt('bad pattern', async (name) => { for await (const { x } of source(name, endless)); });
  await attempt('primitive', async (name) => { for await (const x of source(name, endless)) break });
  await attempt('primitive', async (name) => { for await (const x of source(name, endless)) throw new URIError(); });
  await attempt('plain iterator', async (name) => { for await (const x of source(name, endless, Symbol.iterator)) break; });
  await attempt('array', async () => { for await (const x of (0, [1, Promise.resolve(2)])) if (x === 2) break; });
  await attempt('label', async (name) => {
    outer: for await (const x of [1, 2]) for await (const y of source(name, endless)) continue outer;
  });
  await attempt('generator', async (name) => {
    const generator = (async function* () { for await (const x of source(name, endless)) yield x; })();
    await generator.next();
    await generator.return();
  });
  console.log(String(async (items) => { one: for await (const x of items) continue one }));
})();
