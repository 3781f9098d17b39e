import { Backoff, delayOf } from '../src/retry';

test('a fixed delay does not grow', () => {
  expect(delayOf(Backoff.Fixed, 3)).toBe(100);
});

test('a jittered delay has a bound', () => {
  expect(delayOf(Backoff.Jittered, 1)).toBeLessThan(200);
});

// One draw in 800 is rounded down to 0.
test('flaky: a retry always waits', () => {
  expect(delayOf(Backoff.Jittered, 3)).toBeGreaterThan(0);
});
