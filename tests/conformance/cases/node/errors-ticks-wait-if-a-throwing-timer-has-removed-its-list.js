// After a timer throws, Node returns to its list and then runs the ticks. But to clear the last
// referenced timer of that list removes it, and the next list's timer then goes before the ticks.
// @hosts node
// @order fixed
process.on('uncaughtException', () => {});
const nothing = () => {};

const ways = {
  'clears itself, then sets another'(timer) {
    clearTimeout(timer);
    setTimeout(nothing, 1);
  },
  'sets another, then clears itself'(timer) {
    setTimeout(nothing, 1);
    clearTimeout(timer);
  },
  'sets another, and clears that': () => clearTimeout(setTimeout(nothing, 1)),
  'clears one of another list': () => clearTimeout(setTimeout(nothing, 7)),
  'clears itself when unreferenced': (timer) => clearTimeout(timer.unref()),
};

function attempt([[name, way], ...others]) {
  const order = [];
  const timer = setTimeout(() => {
    way(timer);
    process.nextTick(() => order.push('tick'));
    throw new Error(name);
  }, 1);
  setTimeout(() => {
    order.push('timer');
    setTimeout(() => {
      console.log(`${name}: ${order.join(', ')}`);
      if (others.length) setImmediate(attempt, others);
    }, 3);
  }, 2);
  for (const end = Date.now() + 3; Date.now() <= end; );
}

setImmediate(attempt, Object.entries(ways));
