// A digest comes from the thread pool, so it may arrive before a timer or after it.
// @hosts node
// @order racy
crypto.subtle.digest('SHA-256', new Uint8Array(4e5)).then(() => console.log('digest'));
setTimeout(() => console.log('timer'), 1);
