// A synchronous callback runs before the call returns; an
// asynchronous one runs in a later task.
console.log('before');
['a', 'b'].forEach((letter) => console.log('forEach calls back at once:', letter));
setTimeout(() => console.log('setTimeout calls back later, even with no delay'), 0);
console.log('after');

// @hosts node node10 browser
// @order fixed
