// A suspended function that nothing can resume is collected. A variable of its that a closure still
// uses is not, even if that variable alone leads to the function.
// @hosts node
// @order fixed
const collected = require('./support/collected');

const readers = [];
const abandoned = [];
const note = (object) => (abandoned.push(new WeakRef(object)), object);

async function waits(argument, isKept) {
  const local = { name: 'local' };
  const unused = note({});
  if (isKept) readers.push(() => [argument.name, local.name]);
  else argument.read = () => [note(argument), local];
  await new Promise((resolve) => (argument.resolve = local.resolve = resolve));
  return unused;
}

function* yields() {
  const local = { name: 'generator' };
  readers.push(() => local.name);
  local.iterator = yield;
  yield;
}

async function* yieldsLater() {
  for (const name of ['first', 'second']) {
    const local = { name };
    readers.push(() => local.name);
    if (name === 'second') await new Promise((resolve) => (local.resolve = resolve));
  }
}

waits({ name: 'argument' }, true);
for (let i = 0; i < 50; i++) waits(note({}), false);
for (const iterator of [yields()]) iterator.next(iterator.next() && iterator);
yieldsLater().next();

collected(abandoned).then((areGone) => console.log(areGone, readers.map((read) => read())));
