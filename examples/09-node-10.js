// Since Node 11, microtasks run after each immediate or
// timer; Node 10 ran the whole batch first.
for (const name of ['first', 'second']) {
  setImmediate(() => {
    console.log(name, 'immediate');
    Promise.resolve().then(() => console.log(name, 'reaction'));
  });
}

// @hosts node node10
// @order fixed
