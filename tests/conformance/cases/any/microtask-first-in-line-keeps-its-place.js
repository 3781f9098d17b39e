// queueMicrotask and promise jobs share one queue, whether or not it was empty when they joined it.
// @hosts node browser
// @order fixed
const job = (name, then) => Promise.resolve().then(() => { console.log(name); then?.(); });
const call = (name, then) => queueMicrotask(() => { console.log(name); then?.(); });
call('a', () => {
  call('d');
  job('e', () => {
    call('f', () => {
      job('g');
      call('h', () => call('i', () => { call('j'); call('k'); job('l'); }));
    });
  });
});
job('b');
call('c');
