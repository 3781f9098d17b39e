// Once a program has changed `Module.wrapper` or `Module.wrap`, modules are compiled within it.
// @hosts node
// @order fixed
const Module = require('node:module');

function run() {
  const made = new Module('made');
  made._compile('exports.seen = [typeof extra, (function () { return !this; })()];', 'made.js');
  console.log(made.exports.seen);
}

run();
Module.wrapper[0] += '"use strict";';
run();
const { wrap } = Module;
Module.wrap = (text) => wrap(`const extra = 1; ${text}`);
run();

try {
  require.resolve('.', { paths: [1] });
} catch (error) {
  console.log(error.code);
}
