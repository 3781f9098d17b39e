// Links with seeded random contents, as strangers and chat programs make them.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { ADDRESS, codeOf, goTo, openPlayground, settled, type } from './page.mjs';

const ROUNDS = 40;
const SIGNS = ['&', '=', '#', '+', '%', '%2', '%26', '?', ';', ' ', '\n', '\\', '"', "'", '`', '/'];
const WORDS = ['a', '早', '😀', '</script>', '<img src=x>', '--help', '$&', 'code=', '__proto__'];
const FIELDS = ['code', 'host', 'step', 'schedule', 'click', 'type', 'press', 'lesson', 'draft'];
const VALUES = [
  '',
  '-1',
  '1e999',
  'NaN',
  '2.5',
  '04',
  'browser',
  'g1-',
  'g1-r0.1.5u',
  '%00',
  '<p>',
];

function randomFrom(seed) {
  let count = 0;
  const below = (limit) =>
    createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32LE() % limit;
  const pick = (list) => list[below(list.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  const text = (most) => some(most, () => pick([...SIGNS, ...WORDS])).join('');
  return { below, pick, some, text };
}

test('a link that is opened and copied holds the same program', async (t) => {
  const page = await openPlayground(t);
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { pick, some, text } = randomFrom(seed);
    const code = `${pick(['', '<p>'])}${text(12)}`;
    const actions = some(3, () => [pick(['click', 'type', 'press']), text(4).replaceAll('\n', '')]);
    const host = pick(['node', 'node10', 'browser']);
    await goTo(page, `#${new URLSearchParams([['code', code], ...actions, ['host', host]])}`);
    assert.equal(await codeOf(page), code, `seed ${seed}`);
    const shown = await page.$$eval('#actions > *', (rows) =>
      rows.map(({ children: [kind, value] }) => [kind.value, value.value]),
    );
    assert.deepEqual(shown, actions, `seed ${seed}`);

    await page.dispatchEvent('#share', 'click');
    const copied = [...new URLSearchParams(await page.evaluate(() => location.hash.slice(1)))];
    const wanted = [['host', host], ['step', '0'], ...actions, ['code', code]];
    assert.deepEqual(copied, wanted, `seed ${seed}`);
  }
});

test('no fragment breaks the page, becomes markup, or harms saved work', async (t) => {
  const page = await openPlayground(t);
  await type(page, '// mine');
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { below, pick, some, text } = randomFrom(seed);
    const fields = some(5, () => `${pick(FIELDS)}=${below(2) ? pick(VALUES) : text(4)}`);
    await goTo(page, `#${[...fields, `seed=${seed}`].join('&')}`);
    const answer = page.locator('#viewer, #lesson, #notice').filter({ visible: true });
    assert.ok(await answer.count(), `seed ${seed} shows nothing`);
    for (const frame of page.frames()) assert.equal(await frame.locator('img[src]').count(), 0);
  }
  await page.goto(ADDRESS);
  await settled(page);
  assert.equal(await codeOf(page), '// mine');
});
