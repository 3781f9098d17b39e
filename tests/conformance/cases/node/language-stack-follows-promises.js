// Async frames go on through combinators, generators and then(), until a promise has two reactions.
// @hosts node
// @order fixed
const show = ({ stack }) => console.log(stack.replaceAll(__filename, 'FILE').split('\n').filter((line) => !/node:|at async main /.test(line)).join('\n'));
async function fail() { await null; throw new Error('failed'); }
class Store { async load() { await fail(); } }
async function method() { await new Store().load(); }
async function all() { await Promise.all([1, fail()]); }
async function any() { await Promise.any([fail()]).catch(({ errors }) => { throw errors[0]; }); }
async function settled() { throw (await Promise.allSettled([fail()]))[0].reason; }
async function* source() { yield await fail(); }
async function generator() { for await (const value of source()); }
async function chained() { await fail().then(() => {}).finally(() => {}); }
async function callback() { await Promise.resolve().then(() => { throw new Error('failed'); }); }
async function returned() { await (async () => { await null; return fail(); })(); }
async function shared() { const promise = fail(); promise.catch(() => {}); await promise; }
(async function main() {
  for (const run of [method, all, any, settled, generator, chained, callback, returned, shared]) {
    await run().catch(show);
  }
})();
