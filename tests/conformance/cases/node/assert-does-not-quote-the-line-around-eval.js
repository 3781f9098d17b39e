// A failed assert() quotes its own call, and never the line that holds the eval which made it.
// @hosts node
// @order fixed
const assert = require('node:assert');

for (const run of [() => eval('assert(0)'), () => new Function('check', 'check(0)')(assert)]) {
  try {
    run();
  } catch ({ code, message, generatedMessage }) {
    console.log(code, generatedMessage, /eval\(|\(assert\)/.test(message));
  }
}
