// The viewer shows the step that decides a program's outcome, and says what really happened in it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../tools/chromium.mjs';
import { gyre, root, scratchFolder } from '../support/gyre.mjs';
import { openViewer } from '../support/viewer.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** The first file is the program. */
const open = (t, files, ...args) =>
  openViewer(t, browser, { args: [...args, Object.keys(files)[0]], files });

/** Each of these is a step, as "line: sentence", and they come in this order. */
function assertStory(steps, wanted) {
  const story = steps.map(({ line, sentence }) => `${line}: ${sentence}`);
  assert.deepEqual(
    story.filter((step) => wanted.includes(step)),
    wanted,
    story.join('\n'),
  );
}

test('a sentence follows from what was called, and not from its name', async (t) => {
  const { walk } = await open(t, {
    'main.js': `const { Deferred, each } = require('library');
      new Deferred().then(String);
      each(function visit() {});
      const shop = { get open() { return true; } };
      [].map(String), shop.open;
      let shown;
      const show = (title) => { for (let n = 0; n < 1000; n++) shown = title; };
      ['folder', 'file'].forEach(show);
      const door = new (require('events'))();
      setImmediate(door.emit.bind(door, 'knock'));
      setImmediate(() => door.on('knock', String));`,
    'node_modules/library/index.js': `exports.Deferred = class { then() {} };
      exports.each = (visit) => visit();`,
  });
  const steps = await walk('forward');
  assertStory(steps, [
    '2: main.js calls .then, which belongs to a package, and waits for it to return.',
    '3: each calls visit at once, on top of the stack; nothing is queued.',
    '5: main.js calls .map, and waits for it to return.',
    '4: main.js calls get open, which goes on top of the stack.',
    "7: show sets the outer variable shown to 'folder'.",
    "7: show overwrites the outer variable shown: it was 'folder', and is now 'file'.",
    '0: This task emits knock, but line 11 has not added its listener yet, so it is lost.',
    '11: The listener comes too late for the knock that was emitted before this line ran.',
  ]);
  const { stack } = steps.find(({ sentence }) => sentence.startsWith('each calls'));
  assert.equal(stack[1], 'each package');
});

test('an error leads to its line, in the right one of two files of one name', async (t) => {
  const { page, panels, press, walk } = await open(t, {
    'index.js': `console.error('Error: only words');\nsetTimeout(() => require('./lib')());`,
    'lib/index.js': `module.exports = () => {\n  String();\n  throw 'text';\n};`,
  });
  const file = () => page.locator('#file :checked').textContent();
  const steps = await walk('forward');
  assertStory(steps, [
    '1: The program prints Error: only words',
    "3: This line throws 'text'",
    "3: Nothing catches 'text', so the program stops.",
  ]);
  assert.match(steps.at(-2).sentence, /^Nothing catches/);

  await press('Home');
  assert.match(await file(), /^(?!lib\/).+\/index\.js$/);
  await page.getByRole('button', { name: 'Go to the error' }).click();
  assert.equal((await panels()).line, 3);
  assert.equal(await file(), 'lib/index.js');
  assert.equal(await page.getAttribute('#source', 'data-tone'), 'alert');

  await page.selectOption('#file', { index: 0 });
  assert.match(await page.textContent('[data-mark=caller]'), /^setTimeout/);
  await page.focus('#speed');
  assert.match((await press('ArrowRight')).sentence, /does not catch the error/);
  assert.equal(await page.inputValue('#speed'), '1');
  assert.equal(await file(), 'lib/index.js');
});

test('code that does not parse is shown', async (t) => {
  const { page, press } = await open(t, { 'main.js': 'let a = 1;\nlet b = a oops;' });
  assert.match((await press('e')).sentence, /^Nothing catches SyntaxError: .*oops/);
  assert.equal(await page.textContent('[data-mark=current]'), 'let b = a oops;');
});

test("a worker's output is its own, and its file is shown with it", async (t) => {
  const { page, stepTo } = await open(t, {
    'main.js': `new (require('worker_threads').Worker)('./work.js').on('message', console.log);`,
    'work.js': `console.log('printed');\nrequire('worker_threads').parentPort.postMessage('sent');`,
  });
  await stepTo('In a worker, console.log only sends its text');
  await page.getByRole('button', { name: 'Main thread', exact: true }).click();
  assert.equal(await page.locator('#file :checked').textContent(), 'main.js');
  await stepTo('The main thread prints printed for worker 1.');
  await page.keyboard.press('End');
  const badged = page.locator('.output', { hasText: 'Worker 1' }).locator('samp');
  assert.deepEqual(await badged.allTextContents(), ['printed']);
  assert.equal(await page.locator('.output').count(), 2);
});

/** Runs in the page: at each step, the cards that overflow a panel, and words in English. */
function findFlaws() {
  const { document } = globalThis;
  const flaws = new Set();
  for (const scrubber = document.querySelector('#scrubber'); scrubber.value !== scrubber.max;) {
    document.querySelector('#forward').click();
    for (const card of document.querySelectorAll('.card')) {
      const box = card.getBoundingClientRect();
      const room = card.parentElement.getBoundingClientRect();
      const isInside = box.right <= room.right + 1 && box.bottom <= room.bottom + 1;
      if (!isInside || card.scrollWidth > card.clientWidth) flaws.add(card.textContent);
    }
    for (const part of document.querySelectorAll('#story, .card, #ring')) {
      flaws.add(/promise reaction|script|callback/.exec(part.textContent)?.[0]);
    }
  }
  return [...flaws].filter(Boolean);
}

test('on a Chinese phone no card is cut off, or in English', async (t) => {
  const { page } = await openViewer(t, browser, {
    args: [join(root, 'examples/00-tour.js')],
    options: { locale: 'zh-CN', viewport: { width: 390, height: 720 } },
  });
  assert.deepEqual(await page.evaluate(findFlaws), []);
});

test('the document is shown as text, with what has changed and is not yet rendered', async (t) => {
  const files = {
    'page.html': `<input /><p>old</p><x-cup></x-cup><script>
      document.querySelector('x-cup').attachShadow({ mode: 'closed' }).append('tea');
      document.querySelector('input').oninput = () => {
        const p = document.querySelector('p');
        p.textContent = '<img src=x onerror=alert(1)>';
        p.title = 'new';
        requestAnimationFrame(() => {});
      };
      </script>`,
  };
  const { page, stepTo } = await open(t, files, '--click', 'input', '--type', 'a');
  const rows = (selector) => page.locator(`#document ${selector}`).allTextContents();
  await stepTo('waits for its user');
  const parsed = '<html>|<head>|<body>|<input> value=""|<p>|"old"|<x-cup>|#shadow-root|"tea"';
  assert.deepEqual(await rows('.kept'), [...parsed.split('|'), '<script>']);

  await stepTo('The user’s action changes the document');
  assert.equal((await stepTo('changes the document')).line, 5);
  assert.equal((await stepTo('changes the document')).line, 6);
  const text = '"<img src=x onerror=alert(1)>"';
  assert.deepEqual(await rows('[aria-current]'), ['<p>', '<p title="new">']);
  assert.deepEqual(await rows('.added'), ['<input> value="a"', '<p title="new">', text]);
  assert.deepEqual(await rows('.removed'), ['<input> value=""', '<p>', '"old"']);
  assert.equal(await page.textContent('#rendering'), 'not yet rendered');
  assert.equal(await page.locator('img').count(), 0);

  await stepTo('The browser draws the page');
  assert.deepEqual(await rows(':is(.added, .removed)'), []);
  assert.equal(await page.textContent('#rendering'), 'rendered');
});

test('the reads and writes of a race have steps, at their lines', async (t) => {
  const files = {
    'bank.js': `const account = { balance: 100 };
      async function withdraw(amount) {
        const before = account.balance;
        await require('fs/promises').stat('.');
        account.balance = before - amount;
      }
      withdraw(10);
      setTimeout(withdraw, 20, 20);
      process.on('exit', () => (process.exitCode = Number(account.balance !== 70)));`,
  };
  const search = ['explore', '--json', '--bail', '--time-limit', '100', 'bank.js'];
  const { stdout } = await gyre(search, { cwd: scratchFolder(t, files) });
  const { schedule } = JSON.parse(stdout).outcomes.find(({ exit }) => exit !== 0);
  const { walk } = await open(t, files, '--schedule', schedule, '--race');
  assertStory(await walk('forward'), [
    '3: A step of the race: account.balance is read here, and found to be 100.',
    '3: A step of the race: account.balance is read here, and found to be 100.',
    '5: A step of the race: account.balance is written here, and becomes 90.',
    '5: A step of the race: account.balance is written here, and becomes 80.',
  ]);
});
