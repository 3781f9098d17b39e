// A histogram keeps as many digits as its options say, and counts what is too large apart.
// @hosts node
// @order fixed
const { createHistogram, timerify } = require('perf_hooks');

function show(histogram) {
  const { count, exceeds, min, max, mean, stddev, percentiles } = histogram;
  console.log(count, exceeds, min, max, mean.toPrecision(9), stddev.toPrecision(9));
  console.log([...percentiles].join(' '), histogram.percentile(37), histogram.percentileBigInt(99));
  console.log(histogram.countBigInt, histogram.minBigInt, histogram.maxBigInt);
}

let seed = 1;
const next = () => (seed = (seed * 48271) % 2147483647);
const total = createHistogram();
show(total);
for (const options of [{}, { figures: 1 }, { lowest: 100, figures: 2 }, { highest: 70000n }]) {
  const histogram = createHistogram(options);
  for (let i = 0; i < 40; i++) histogram.record(200 + (next() % 10 ** (3 + (i % 6))));
  show(histogram);
  total.add(histogram);
}
show(total);

for (const call of [
  () => createHistogram({ figures: 6 }),
  () => createHistogram({ lowest: 5, highest: 9 }),
  () => total.add({}),
  () => total.percentile(0),
  () => timerify(next, { histogram: {} }),
]) {
  try {
    call();
  } catch (error) {
    console.log(error.code);
  }
}
