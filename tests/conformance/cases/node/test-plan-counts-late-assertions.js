// A plan counts the assertions that come within a few promise jobs after the test's body has ended.
// @hosts node
// @order fixed
const log = require('./support/quiet-report');
const { test } = require('node:test');

const assertAfter = (t, jobs) =>
  jobs ? Promise.resolve().then(() => assertAfter(t, jobs - 1)) : t.assert.ok(true);
const endings = {
  returns: (last) => (t) => void last(t),
  resolves: (last) => async (t) => void last(t, await new Promise(setImmediate)),
  'calls back': (last) => (t, done) => void setImmediate(() => last(t, done())),
};
for (const [name, bodyFor] of Object.entries(endings)) {
  for (const jobs of [3, 4, 5]) {
    const body = bodyFor((t) => {
      t.after(() => log(name, jobs, t.passed));
      assertAfter(t, jobs);
    });
    test(name, { plan: 1, todo: true }, body);
  }
}
