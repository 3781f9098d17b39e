// A millisecond can end at any timer's start. It then parts two later timers, and nothing else shows it.
// @hosts node10
// @order racy
setImmediate(() => {
  setTimeout(() => {
    console.log('first long');
    process.nextTick(() => console.log('tick'));
  }, 20);
  setTimeout(() => console.log('short'), 1);
  setTimeout(() => console.log('second long'), 20);
  setImmediate(() => console.log('immediate'));
});
