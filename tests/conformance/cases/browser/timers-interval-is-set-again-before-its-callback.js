// An interval's next tick is queued before its callback runs, so it precedes a zero-delay timer set there.
// @hosts browser
// @order timed
let ticks = 0;
const id = setInterval(() => {
  console.log('tick ' + ++ticks);
  setTimeout(console.log, 0, 'timer of tick ' + ticks);
  if (ticks === 3) clearInterval(id);
}, 0);
setTimeout(() => console.log('timer of the script'));
