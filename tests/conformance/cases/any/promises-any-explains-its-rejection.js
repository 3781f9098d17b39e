// The error of Promise.any has a message, and costs no extra job.
// @hosts node browser
// @order fixed
const show = (error) => console.log(`${error.name}: ${error.message} (${error.errors})`);
Promise.any([Promise.reject('a'), Promise.reject('b')]).catch(show);
Promise.any([]).catch(show);
Promise.any([Promise.reject('c'), 'd']).then((value) => console.log(value));
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'));
class Special extends Promise {}
console.log(Special.any([1]) instanceof Special, Promise.any.name, Promise.any.length);
