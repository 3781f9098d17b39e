// Inspection shows the fields of a timer, and its methods take any `this`.
// @hosts node
// @order fixed
const { inspect } = require('util');
const timer = setInterval(function tick() {}, 50);
timer.mine = 1;
console.log(inspect(timer).match(/^\w+ \{|(_idleTimeout|_repeat|_destroyed|_onTimeout|mine): [^,\n]+/g).sort());
const immediate = setImmediate(function soon() {});
console.log(inspect(immediate).match(/^\w+ \{|(_onImmediate|_destroyed): (\[.*?\]|\w+)/g).sort());
for (const { ref, unref, hasRef } of [timer, immediate]) {
  const other = {};
  console.log(hasRef.call(other), unref.call(other) === other, ref.call(other) === other);
}
clearInterval(timer);
