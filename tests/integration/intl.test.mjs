// What recorded cases cannot judge: the environment, gyre's clock, and zones that Node misreads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

test('the environment gives the default locale and zone', async () => {
  const script = `console.log(1234.5.toLocaleString(), 'ä'.localeCompare('z'), 'a'.localeCompare('B'),
    new Date(0).getHours(), Intl.DateTimeFormat().resolvedOptions().timeZone);`;
  const run = async (env) => (await runScript(script, { env })).stdout;
  assert.equal(
    await run({ LC_ALL: 'sv_SE.UTF-8', TZ: 'Asia/Tokyo' }),
    '1\u00a0234,5 1 -1 9 Asia/Tokyo\n',
  );
  assert.equal(await run({ LC_ALL: 'C', TZ: 'UTC' }), '1,234.5 -1 -1 0 UTC\n');
});

test('TZ may be a POSIX rule, and what names no zone is UTC', async () => {
  const { stdout } = await runScript(`
    const hour = (time) => new Date(time + 'Z').getHours();
    for (process.env.TZ of ['CET-1CEST,M3.5.0,M10.5.0/3', 'PST', 'Europe', __filename, 'A'.repeat(9999), ''])
      console.log(hour('2024-03-31T00:59'), hour('2024-03-31T01:00'), hour('2024-10-27T01:00'));`);
  // Only ICU knows PST.
  assert.equal(stdout, `1 3 2\n17 18 18\n${'0 1 1\n'.repeat(4)}`);
});

test("deleting TZ brings back the system's zone", async () => {
  const show = 'console.log(String(new Date(0)));';
  const deleted = await runScript(`new Date().getHours(); delete process.env.TZ; ${show}`, {
    env: { TZ: 'Pacific/Chatham' },
  });
  assert.equal(deleted.stdout, (await runScript(show, { env: { TZ: ':/etc/localtime' } })).stdout);
});

test('a formatter with no date reads the virtual clock', async () => {
  const { stdout } = await runScript(
    `const { format } = Intl.DateTimeFormat('en-GB', { dateStyle: 'short', timeStyle: 'short', timeZone: 'UTC' });
     setTimeout(() => console.log(format()), 3_630_000);`,
    { args: ['--virtual-time'] },
  );
  assert.equal(stdout, '01/01/2025, 01:00\n');
});

test('ICU is loaded only for a locale', async () => {
  const { stdout } = await runScript(`
    const hasIcu = () => require('fs').readFileSync('/proc/self/maps', 'utf8').includes('libicu');
    process.env.TZ = 'Europe/Paris';
    console.log(typeof Intl.Collator, new Date(0).getHours(), hasIcu());
    console.log('a'.localeCompare('b'), hasIcu());`);
  assert.equal(stdout, 'function 1 false\n-1 true\n');
});
