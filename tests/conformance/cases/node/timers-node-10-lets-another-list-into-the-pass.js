// On Node 10 a timer that falls due during the pass joins it, once setting a timer has read the clock again.
// @hosts node node10
// @order timed
const spin = (ms) => { for (const until = Date.now() + ms; Date.now() < until; ); };
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('another list'), 2);
  spin(5);
  clearTimeout(setTimeout(() => {}, 1000));
}, 1);
