// Mocked functions, accessors and properties record their use, and are put back when the test ends.
// @hosts node
// @order fixed
const log = require('./support/quiet-report');
const { test } = require('node:test');
const object = { size: 1, add: (a, b) => a + b, get double() { return this.size * 2; } };
const code = (run) => { try { run(); } catch (error) { return error.code; } };
test('functions', (t) => {
  const twice = t.mock.fn(() => 'real', () => 'fake', { times: 2 });
  twice.mock.mockImplementationOnce(() => 'once', 1);
  log(twice(), twice(), twice(), twice.mock.callCount(), Object.keys(twice.mock.calls[0]));
  t.mock.method(object, 'add', () => 0);
  t.mock.getter(object, 'double', () => 7);
  const { mock } = t.mock.property(object, 'size', 5);
  log(object.add(1, 2), object.double, object.size++, object.size, mock.accesses.map(({ type }) => type));
  log(code(() => t.mock.method(object, 'none')), code(() => t.mock.fn(1)), code(() => t.mock.fn({ times: 0 })));
});
test('restored', () => log(object.add(1, 2), object.double, object.size));
test('timers', async (t) => {
  const { timers } = t.mock;
  log(code(() => timers.tick()), code(() => timers.enable({ apis: ['other'] })));
  timers.enable({ now: new Date(50) });
  setTimeout((word) => log(word, Date.now()), 10, 'timeout');
  setImmediate(() => log('immediate', +new Date()));
  let rounds = 0;
  const interval = setInterval(() => { log('interval', Date.now()); if (++rounds === 3) clearInterval(interval); }, 10);
  const slept = require('timers/promises').setTimeout(500, 'slept');
  timers.tick(100);
  timers.setTime(200);
  timers.runAll();
  log(await slept, Date.now(), new Date() instanceof Date);
});
