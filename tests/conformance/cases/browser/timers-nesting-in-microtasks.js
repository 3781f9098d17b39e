// A timer set from a timer's microtask is as deeply nested as one set by that timer.
// @hosts browser
// @order timed
const race = (name) => new Promise((resolve) => {
  const order = [];
  const finish = (which) => order.push(which) === 2 && resolve(console.log(name + ': ' + order.join(' then ')));
  setTimeout(finish, 3, '3 ms');
  setTimeout(finish, 0, '0 ms');
});
const deep = (levels, then) => (levels ? setTimeout(deep, 0, levels - 1, then) : then());
addEventListener('load', () => setTimeout(() => deep(8, async () => {
  await race('in the timer');
  deep(8, () => queueMicrotask(() => race('in its microtask')));
}), 50));
