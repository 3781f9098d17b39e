// What a test's context knows; plans, time limits, skipping, and which tests `only` leaves.
// @hosts node
// @order fixed
const log = require('./support/quiet-report');
const { describe, it, test, after, afterEach } = require('node:test');
after(() => log('root after'));
test('unmarked', () => log('never'));
describe.only('chosen', () => {
  afterEach((t) => log(t.fullName, t.passed, t.error?.cause?.message));
  it('plan', (t) => { t.plan(2); t.assert.ok(1); return t.test('counted'); });
  it('waiting plan', (t) => { t.plan(1, { wait: true }); setImmediate(() => t.assert.equal(1, 1)); });
  it('waitFor', async (t) => { let n = 0; log(await t.waitFor(() => { if (++n < 3) throw n; return n; }, { interval: 1 })); });
  it('unawaited child', (t) => { t.test('child', () => new Promise(setImmediate)); });
  it.skip('skipped', () => log('never'));
  it.todo('todo', () => { throw new Error('allowed'); });
  it.todo('slow', { timeout: 1 }, (t, done) => t.after(() => log('cut short', t.signal.aborted)));
  it('signal', (t) => t.signal.addEventListener('abort', () => log('aborted')));
  it('runOnly', async (t) => { t.runOnly(true); await t.test('left out'); await t.test('kept', { only: true }); });
});
describe('partly', () => { it('no', () => log('never')); it.only('yes', () => log('yes')); });
