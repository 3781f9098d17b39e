import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../tools/chromium.mjs';
import { gyre, root } from '../support/gyre.mjs';
import { openViewer } from '../support/viewer.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const example = (name) => join(root, 'examples', name);
const openTour = (t, options) => openViewer(t, browser, { args: [example('00-tour.js')], options });
const openProgram = (t, text, ...args) =>
  openViewer(t, browser, { args: [...args, 'main.js'], files: { 'main.js': text } });

/** Compares just the panels that `expected` names. */
function assertPanels(panels, expected) {
  const named = Object.keys(expected).map((name) => [name, panels[name]]);
  assert.deepEqual(Object.fromEntries(named), expected);
}

test('each panel follows a Node program, and stepping back undoes each step', async (t) => {
  const { stepTo, press, walk } = await openTour(t);
  assert.deepEqual(await stepTo('its reaction is queued'), {
    sentence: 'The promise has settled, so its reaction is queued as a microtask.',
    causes: ['script', 'promise reaction line 13'],
    line: 13,
    stack: ['.then built in', 'serve line 13 order Object #1', '(script) line 17'],
    running: ['script'],
    heap: [
      'brew paused at await · line 4 order Object #1',
      "Object #1 name 'table 4' drink 'mocha' extras Array #2",
      "Array(1) #2 0 'oat'",
    ],
    runtime: ['setTimeout'],
    queues: {
      nextTick: ['process.nextTick line 11'],
      microtask: ['await brew', 'promise reaction line 13'],
      check: ['setImmediate line 10'],
    },
    phase: null,
    console: ['grinding for table 4'],
  });
  assertPanels(await stepTo('brew returns to the stack'), {
    line: 4,
    stack: ['brew line 4 order Object #1'],
    running: ['await brew'],
    queues: { microtask: ['promise reaction line 13'], check: ['setImmediate line 10'] },
  });
  assertPanels(await stepTo('sleeps in poll'), {
    stack: [],
    runtime: ['setTimeout'],
    queues: {},
    phase: 'poll',
  });
  assertPanels(await stepTo('100 ms timer is due'), {
    runtime: [],
    queues: { timers: ['setTimeout line 9'] },
    phase: 'timers',
  });

  await press('Home');
  const forwards = await walk('forward');
  assert.deepEqual((await walk('back')).reverse(), forwards);
  assert.equal(forwards.at(-1).console.length, 7);
});

test("a page's microtasks wait for a script's click, but not for a user's", async (t) => {
  const args = ['--click', 'button', example('10-a-click.html')];
  const { stepTo, press } = await openViewer(t, browser, { args });
  const byScript = await stepTo('second listener, clicked by the script');
  assertPanels(byScript, {
    line: 9,
    runtime: ['addEventListener', 'addEventListener'],
    queues: { microtask: ['queueMicrotask line 10'] },
    phase: 'task',
  });
  assert.deepEqual(
    byScript.stack.map((card) => card.split(' ')[0]),
    ['console.log', 'onClick', 'button.click', '(script)'],
  );
  assert.match(byScript.heap[0], /^PointerEvent #\d/);

  assertPanels(await stepTo('The user clicks'), { queues: { task: ['click onClick'] } });
  assertPanels(await stepTo('between two callbacks of click'), {
    stack: [],
    running: ['queueMicrotask line 10', 'click onClick'],
    causes: ['click', 'queueMicrotask line 10'],
    queues: {},
  });
  assertPanels(await press('ArrowLeft'), {
    running: ['click onClick'],
    queues: { microtask: ['queueMicrotask line 10'] },
  });
});

test('a page is shown whole, with its scripts in colour', async (t) => {
  const lines = [
    '<p>&lt;tea&gt;</p>',
    '<script>let cups = 2;</script><b>',
    '<script>',
    'alert(cups);</script>',
  ];
  const files = { 'page.html': lines.join('\r\n') };
  const { page } = await openViewer(t, browser, { args: ['page.html'], files });
  assert.deepEqual(await page.locator('#source .line').allTextContents(), lines);
  assert.deepEqual(await page.locator('#source :is(.keyword, .callee)').allTextContents(), [
    'let',
    'alert',
  ]);
});

test('an ES module starts once, and resumes after its await', async (t) => {
  const files = {
    'main.mjs': 'await new Promise((wake) => setTimeout(wake, 5));\nconsole.log(1);',
  };
  const { walk } = await openViewer(t, browser, { args: ['main.mjs'], files });
  const story = (await walk('forward')).map(({ sentence }) => sentence).join('\n');
  assert.equal(story.match(/script starts|module runs/g).length, 1);
  assert.match(story, /timer is due.*the rest of main.mjs is queued.*main.mjs returns to the/s);
});

test("a function's last call, and both jobs of a returned promise, have steps", async (t) => {
  const { walk } = await openProgram(
    t,
    `new Promise((resolve) => {
       resolve();
     }).then(() => Promise.resolve(1))
       .then(2)
       .then(console.log);`,
  );
  const story = (await walk('forward')).map(({ line, sentence }) => `${line}: ${sentence}`);
  const wanted = [
    /^2: resolve gives its promise a result/,
    /costs two jobs; the first is queued/,
    /The first job calls then/,
    /the second job is queued/,
    /The second job gives/,
    /only to pass a result on/,
    /^5: The reaction calls console\.log/,
    /^5: The program prints 1/,
  ];
  const found = story.filter((step) => wanted.some((pattern) => pattern.test(step)));
  assert.equal(found.length, wanted.length, story.join('\n'));
  wanted.forEach((pattern, index) => assert.match(found[index], pattern));
});

test('animation callbacks wait for a frame, and a task for the render', async (t) => {
  const { walk } = await openViewer(t, browser, { args: [example('11-frames.html')] });
  const steps = await walk('forward');
  const frame = steps.findIndex(({ phase }) => phase === 'animation');
  assert.deepEqual(steps[frame].queues, {
    animation: ['requestAnimationFrame move', 'requestAnimationFrame paint'],
  });
  const render = steps.find(({ phase }) => phase === 'render');
  assert.deepEqual(Object.keys(render.queues), ['task']);
  assert.equal(render.console.length, 3);
});

test("it starts in the browser's language, and each step has a sentence in both", async (t) => {
  const { page, press, walk } = await openTour(t, { locale: 'zh-CN' });
  assert.equal(await page.getAttribute('html', 'lang'), 'zh-CN');
  assert.equal(await page.textContent('.stack-panel h2'), '调用栈');
  const chinese = await walk('forward');
  for (const { sentence } of chinese) assert.match(sentence, /\p{Script=Han}/u);

  await page.getByRole('button', { name: 'English' }).click();
  assert.equal(await page.textContent('.stack-panel h2'), 'Call stack');
  await press('Home');
  const english = await walk('forward');
  assert.equal(english.length, chinese.length);
  for (const { sentence } of english) assert.doesNotMatch(sentence, /\p{Script=Han}|[{}`]| {2}/u);
});

test('output, tasks, causes, keys, the timeline and the address all lead to a step', async (t) => {
  const { page, panels, press, stepTo } = await openTour(t);
  await press('End');
  await page.getByRole('button', { name: 'closing time' }).click();
  assertPanels(await panels(), { line: 9, causes: ['script', 'setTimeout line 9'] });
  await page.locator('#causes button').last().press('Enter');
  assert.match((await panels()).sentence, /^setTimeout hands a 100 ms timer/);

  await stepTo('setImmediate queues');
  await page.click('#queues .task');
  assertPanels(await panels(), { running: ['setImmediate line 10'], phase: 'check' });
  assert.deepEqual((await press('n')).running, ['setTimeout line 9']);
  assert.deepEqual((await press('p', 'p')).running, ['promise reaction line 13']);

  await page.locator('#scrubber').fill('7');
  const scrubbed = await panels();
  assert.equal(scrubbed.sentence, 'The program prints grinding for table 4');
  await page.waitForURL(/#step=7$/);
  await page.reload();
  assert.deepEqual(await panels(), scrubbed);
});

test('it plays to the end, and cards fly between the panels', async (t) => {
  const { page, press, stepTo } = await openTour(t, { reducedMotion: 'no-preference' });
  await stepTo('100 ms timer is due');
  const inFlight = await page.evaluate(() => {
    const { document } = globalThis;
    document.querySelector('#forward').click();
    return document.querySelector('.flying b').textContent;
  });
  assert.equal(inFlight, 'setTimeout');
  await press('+', '+', '+', 'Space');
  await page.getByText('so the program ends').waitFor();
  assert.equal(await page.getAttribute('#play', 'aria-pressed'), 'false');
});

test('a worker has panels of its own, and the bookkeeping of the host has no steps', async (t) => {
  const { page, panels, stepTo, walk } = await openViewer(t, browser, {
    args: [example('13-workers.js')],
  });
  const sentences = (await walk('forward')).map(({ sentence }) => sentence);
  assert.doesNotMatch(sentences.join('\n'), /port close|beforeExit/);
  await page.keyboard.press('Home');
  assert.match((await stepTo('fibonacci calls fibonacci')).stack[0], /^fibonacci .* n 2$/);
  assert.equal(await page.textContent('#threads [aria-pressed=true]'), 'Worker 1');
  await page.getByRole('button', { name: 'Main thread', exact: true }).click();
  assertPanels(await panels(), { stack: [], phase: 'poll' });
});

test('a replayed race marks what is late, and has a lane for each order', async (t) => {
  const program = example('14-a-race.js');
  const { stdout } = await gyre(['explore', '--json', '--bail', '--time-limit', '100', program]);
  const { schedule } = JSON.parse(stdout).outcomes.find(({ exit }) => exit !== 0);
  const { page, panels, stepTo } = await openViewer(t, browser, {
    args: ['--schedule', schedule, '--race', program],
  });
  await stepTo('the one that the schedule will make late');
  assert.equal(await page.textContent('#runtime .badge'), 'delayed');
  await page.getByRole('button', { name: 'Go to the delay' }).click();
  assert.match((await panels()).sentence, /holds fs.stat back/);
  await stepTo('fs.stat is ready');
  const { queues } = await stepTo('fs.stat is ready');
  assert.deepEqual(queues.poll, ['fs.stat 14-a-race.js', 'fs.stat examples delayed']);
  assert.deepEqual((await stepTo('The program prints')).console, ['showing the folder']);

  const lane = (order) => page.locator(`#race .${order} .conflict code`).allTextContents();
  assert.deepEqual(await lane('passing'), ["'the folder'", "'the file'"]);
  assert.deepEqual(await lane('failing'), ["'the file'", "'the folder'"]);
  await page.locator('.failing .conflict').last().click();
  assertPanels(await panels(), {
    sentence:
      "The function on line 7 overwrites the outer variable shown: it was 'the file', and is now 'the folder'.",
    line: 7,
    running: ['fs.stat examples delayed'],
  });
  assert.equal(await page.textContent('#race [aria-current=true] code'), "'the folder'");
});

test('source, names, values and output are text, whatever they contain', async (t) => {
  const markup = '</script><!--<script><img src=x onerror="document.title=1">`{text}`&amp;';
  const line = `({ ${JSON.stringify(markup)}(text) { console.log(text); } })[key](key);`;
  const name = '<img src=x>.js';
  const files = { [name]: `\uFEFFconst key = ${JSON.stringify(markup)};\r\n${line}\r\n` };
  const { page, stepTo } = await openViewer(t, browser, { args: [name], files });
  const panels = await stepTo('The program prints');
  assert.deepEqual(panels.console, [markup]);
  assert.ok(panels.sentence.includes(markup.slice(0, 70)));
  assert.ok(panels.stack[1].startsWith(`${markup} line 2 text '</script>`), panels.stack[1]);
  assert.equal(await page.textContent('[data-mark=current]'), line);
  assert.equal(await page.title(), `${name} · gyre`);
  assert.equal(await page.locator('img').count(), 0);
});

test('a long file, a deep stack and a full queue stay in bounds, on a phone too', async (t) => {
  const { page, press, stepTo } = await openProgram(
    t,
    `${'\n'.repeat(5000)}function dive(depth) {
      if (depth > 0) return dive(depth - 1);
      for (let count = 0; count < 30; count++) setImmediate(dive);
      console.log('x'.repeat(10000));
      process.exit(3);
    }
    dive(40);`,
  );
  await page.setViewportSize({ width: 360, height: 700 });
  const { line, stack, queues } = await stepTo('The program prints');
  assert.deepEqual([line, stack.length, queues.check.length], [5004, 25, 10]);
  assert.equal(await page.textContent('#stack .more'), '+18 more');
  assert.equal(await page.textContent('#queues .more'), '+20 more');
  const view = await page.locator('#source').boundingBox();
  const row = await page.locator('[data-mark=current]').boundingBox();
  assert.ok(row.y >= view.y && row.y + row.height <= view.y + view.height);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
  assert.equal((await press('End')).sentence, 'The program has ended, with exit code 3.');
});

test('it says why a run ends early', async (t) => {
  const failed = await openProgram(t, 'Promise.reject(new RangeError("too far"))');
  const story = (await failed.walk('forward')).map(({ line, sentence }) => `${line}: ${sentence}`);
  assert.deepEqual(story.slice(-4), [
    '0: The script is done, and has left a rejected promise that nothing handles.',
    '0: Outside the phases of its loop, Node turns to unhandledRejection.',
    '1: Nothing handles the rejection with RangeError: too far, so the program stops.',
    '0: The error has ended the program, with exit code 1; nothing else will run.',
  ]);

  const endless = await openProgram(t, 'setInterval(() => {}, 5)', '--max-events', '50');
  assert.match((await endless.press('End')).sentence, /reached --max-events/);
});
