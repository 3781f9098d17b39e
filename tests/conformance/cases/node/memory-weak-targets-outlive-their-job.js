// A weak reference's target lives until a collection after its job, and may be its own unregister token.
// @hosts node
// @order fixed
const collected = require('./support/collected');
const finalized = [];
const registry = new FinalizationRegistry((name) => finalized.push(name));
function watch(name) {
  const target = { name };
  registry.register(target, name, target);
  return new WeakRef(target);
}
const refs = [watch('kept'), watch('withdrawn')];
console.log(registry.unregister(refs[1].deref()), refs[0].deref());
queueMicrotask(async () => {
  console.log(refs[0].deref(), finalized);
  console.log('collected', await collected(refs));
  while (finalized.length === 0) await new Promise(setImmediate);
  console.log(finalized, registry.unregister({}));
});
