// Every microtask runs before the next task, even one that
// another microtask has just queued.
setTimeout(() => console.log('5: the timer, a task'), 0);

Promise.resolve()
  .then(() => console.log('2: the first reaction'))
  .then(() => console.log('4: the second, queued only when the first returned'));

Promise.resolve().then(() => console.log('3: another reaction'));

console.log('1: the script');

// @hosts node node10 browser
// @order fixed
