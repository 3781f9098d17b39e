// On Node 10 an overdue timer in the list that has just run waits behind the overdue timers of other lists.
// @hosts node node10
// @order timed
const spin = (ms) => { for (const until = Date.now() + ms; Date.now() < until; ); };
setTimeout(() => {
  setTimeout(() => console.log('same list'), 1);
  setTimeout(() => console.log('another list'), 20);
  spin(30);
}, 1);
