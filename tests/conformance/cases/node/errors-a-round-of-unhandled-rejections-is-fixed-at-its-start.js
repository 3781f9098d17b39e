// A handler that an 'unhandledRejection' listener adds is too late for the rest of that round; a listener that throws ends the round.
// @hosts node
// @order fixed
let second;
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  if (reason === 1) second.catch(() => {});
  if (reason === 3) throw new Error('in the listener');
});
Promise.reject(1);
second = Promise.reject(2);
setImmediate(() => {
  Promise.reject(3);
  Promise.reject(4);
  setImmediate(() => Promise.reject(5));
});
