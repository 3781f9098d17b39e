// When the stack runs out inside inspect(), it shows what it has reached and does not throw.
// @hosts node
// @order fixed
const { inspect } = require('util');

let nested = {};
for (let level = 0; level < 200; level++) nested = { nested };
const show = () => inspect(nested, { depth: null });
console.log(show().includes('interrupted'));

// Tries at the very end of the stack, and then each time with the room of 50 more calls.
let shown;
(function dive(depth) {
  try {
    dive(depth + 1);
  } catch (error) {
    if (depth % 50) throw error;
    shown = show();
  }
})(0);
console.log(shown.includes('Inspection interrupted prematurely'));
