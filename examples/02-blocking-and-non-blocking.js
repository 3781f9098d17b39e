// A blocking call holds the thread until it has its result; a
// non-blocking one lets the code go on.
const fs = require('fs');

fs.stat(__filename, (error, stats) => {
  console.log('stat was asked first, and answers last:', stats.isFile());
});
console.log('stat has returned, without a result');

const stats = fs.statSync(__filename);
console.log('statSync has returned, with its result:', stats.isFile());

// @hosts node node10
// @order fixed
