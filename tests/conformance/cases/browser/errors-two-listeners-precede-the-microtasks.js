// All listeners of an error event run before the microtasks of the code that threw.
// @hosts browser
// @order timed
for (const name of ['a', 'b']) {
  addEventListener('error', (event) => {
    console.log(name + ': ' + event.message + ', line ' + event.lineno + ', own file ' + event.filename.endsWith('.js'));
    queueMicrotask(() => console.log('microtask of ' + name));
    event.preventDefault();
  });
}
setTimeout(() => {
  queueMicrotask(() => console.log('microtask of the timer'));
  throw new RangeError('thrown');
});
