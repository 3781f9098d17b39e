// The playground as a reader uses it.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import {
  ADDRESS,
  codeOf,
  goTo,
  linkTo,
  openPlayground,
  sees,
  settled,
  type,
  viewer,
} from './page.mjs';

const PHONE = { viewport: { width: 390, height: 720 }, locale: 'zh-CN', colorScheme: 'dark' };
const TIMERS = 'setTimeout(() => console.log("late <b>"));\nconsole.log("early 早");';

async function finish(page) {
  await settled(page);
  await viewer(page).locator('#source').press('End');
  return viewer(page).locator('#console').textContent();
}

async function answer(page, lines) {
  for (const name of lines) {
    await page.locator('#choices').getByRole('button', { name, exact: true }).first().click();
  }
  await settled(page);
}

function recordedLines(id) {
  const name = readdirSync('examples').find((file) => file.match(`^${id}-.*\\.json$`));
  const [[{ stdout }]] = Object.values(JSON.parse(readFileSync(`examples/${name}`, 'utf8')));
  return stdout.replace(/^\d: /gm, '').trimEnd().split('\n');
}

for (const [screen, options] of Object.entries({ 'a laptop': {}, 'a Chinese phone': PHONE })) {
  test(`on ${screen}, an edit runs again, and can be stepped through`, async (t) => {
    const page = await openPlayground(t, '', options);
    await type(page, TIMERS);
    await viewer(page).locator('#forward').click();
    await sees(viewer(page), '#link', /^1 \//);
    assert.match(await finish(page), /early 早.*late <b>/s);
    const sentence = await viewer(page).locator('#sentence').textContent();
    assert.equal(/\p{Script=Han}/u.test(sentence), options === PHONE);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await type(page, 'console.log(typeof document)');
    await page.selectOption('#host', 'browser');
    assert.match(await finish(page), /object/);
  });

  test(`on ${screen}, a wrong answer leads to the step that prints the line`, async (t) => {
    const page = await openPlayground(t, '#lesson=04', options);
    await settled(page);
    assert.equal(await page.locator('iframe').isVisible(), false);
    const lines = recordedLines('04');
    await answer(page, [lines[0], ...lines.slice(1).reverse()]);
    await sees(page, '#lesson .wrong', lines[1]);
    const printed = await viewer(page).locator('#console').textContent();
    assert.ok(printed.includes(lines[1]) && !printed.includes(lines[2]), printed);
  });

  test(`on ${screen}, Compare names the rule, and another order opens`, async (t) => {
    const page = await openPlayground(t, '#lesson=09', options);
    await page.click('#compare');
    await sees(page, '#report p', 'Node 10 runs the whole queue of immediates');
    await sees(page, '.columns > :nth-child(2) .differs', 'second immediate');

    await goTo(page, '#lesson=14');
    await page.click('#orders');
    const other = page.locator('#report .card', { hasText: 'showing the folder' });
    await sees(other, 'p', /fs\.stat.*finished after/);
    await other.locator('button').click();
    assert.match(await finish(page), /showing the folder/);
    assert.equal(await viewer(page).locator('#race .conflict').count(), 4);
  });

  test(`on ${screen}, a page's user clicks, types and presses a key`, async (t) => {
    const code = '<input onchange="console.log(this.value)" />';
    const page = await openPlayground(t, linkTo({ code }), options);
    for (const [kind, value] of Object.entries({ click: 'input', type: 'tea;', press: 'Enter' })) {
      await page.click('#addAction');
      await page.locator('#actions select').last().selectOption(kind);
      await page.locator('#actions input').last().fill(value);
    }
    assert.match(await finish(page), /^tea;/);
    await sees(viewer(page), '#document', 'value="tea;"');
    await page.reload();
    await page.locator('#actions button').last().click();
    assert.doesNotMatch(await finish(page), /tea/);
  });
}

test('every lesson takes its recorded output as right, and shows no directive', async (t) => {
  const page = await openPlayground(t, '#code=');
  const addresses = await page.$$eval('optgroup option', (all) => all.map(({ value }) => value));
  assert.equal(addresses.length, readdirSync('examples').filter((f) => /expected/.test(f)).length);
  for (const address of addresses) {
    await goTo(page, address);
    assert.doesNotMatch(await codeOf(page), /@(hosts|order|click|type) /);
    const lines = recordedLines(address.slice(-2));
    if (lines.length < 2) continue;
    await answer(page, lines);
    await sees(page, '#lesson .right', 'Right.');
  }
});

test('a syntax error is marked in place, until it is mended', async (t) => {
  const page = await openPlayground(t);
  for (const code of ['let a = 1;\nlet b = a oops;', '<p>\n<script>\nlet b = 1 oops;\n</script>']) {
    await type(page, code);
    assert.equal(await page.locator('.cm-lintRange-error').textContent(), 'oops');
    await sees(page, '#notice', 'SyntaxError');
  }
  await type(page, 'let mended;');
  assert.equal(await page.locator('.cm-lintRange-error').count(), 0);
});

test('an endless loop is stopped, and the next edit runs', async (t) => {
  const page = await openPlayground(t, linkTo({ code: 'console.log("before"); for (;;);' }));
  await page.locator('#notice .wrong').waitFor();
  assert.match(await finish(page), /before/);
  await type(page, 'console.log("after")');
  assert.match(await finish(page), /after/);
});

test('a link holds the code, the host and the step', async (t) => {
  const page = await openPlayground(t);
  await type(page, TIMERS);
  await page.selectOption('#host', 'node10');
  await settled(page);
  for (let step = 0; step < 3; step++) await viewer(page).locator('#forward').click();
  await page.click('#share');
  await sees(page, '#status', 'link');

  const other = await openPlayground(t, page.url().slice(ADDRESS.length));
  await sees(viewer(other), '#link', /^3 \//);
  assert.equal(await codeOf(other), TIMERS);
  assert.equal(await other.inputValue('#host'), 'node10');
});

test('work survives a reload, a link and a lesson, even edited ones', async (t) => {
  const page = await openPlayground(t);
  await type(page, '// mine');
  await page.click('#language');
  await page.goto(ADDRESS);
  assert.equal(await codeOf(page), '// mine');
  assert.equal(await page.textContent('#compare'), '对比');

  await goTo(page, linkTo({ code: '// theirs' }));
  await type(page, '// theirs, edited');
  await goTo(page, '#lesson=01');
  await type(page, '// a lesson, edited');
  await page.reload();
  assert.equal(await codeOf(page), '// a lesson, edited');
  for (const label of ['// mine', '// theirs, edited']) {
    await page.selectOption('#open', { label });
    await sees(page, '.cm-content', label);
  }
});

test('two tabs that edit one program keep both versions', async (t) => {
  const page = await openPlayground(t);
  await type(page, '// common');
  const other = await page.context().newPage();
  await other.goto(page.url());
  await type(page, '// first');
  await other.waitForFunction(() => Object.values(localStorage).join().includes('// first'));
  await type(other, '// second');
  const titles = await other.locator('optgroup').first().locator('option').allTextContents();
  assert.deepEqual(titles, ['// second', '// first']);
});
