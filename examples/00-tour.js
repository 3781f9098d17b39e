// A timer, an immediate, a tick, an await and a reaction.
async function brew(order) {
  console.log('grinding for', order.name);
  await null;
  console.log(order.drink, 'is ready');
}

function serve(order) {
  setTimeout(() => console.log('closing time'), 100);
  setImmediate(() => console.log('wipe the counter'));
  process.nextTick(() => console.log('take payment'));
  brew(order);
  Promise.resolve().then(() => console.log('find a cup'));
  console.log('next, please');
}

serve({ name: 'table 4', drink: 'mocha', extras: ['oat'] });

// @hosts node node10
// @order timed
