// How soon the viewer opens a trace of 100,000 events in Chromium, and how long a step takes.
/** @import { Page } from 'playwright-core' */
/** @import { Bench } from '../run.mjs' */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../tools/chromium.mjs';
import { against, printTable } from '../measure.mjs';

const EVENTS = 100_000;
const ROUNDS = 3;
/** In milliseconds. An answer within 50 feels immediate. */
const OPEN_TARGET = 2000;
const STEP_TARGET = 50;

/** None of them ends before --max-events stops it. */
const PROGRAMS = {
  'awaits and output': `(async function count(state) {
    for (;;) { await new Promise(setImmediate); console.log(state.count++); }
  })({ count: 0 });`,
  '10,000 waiting timers': `for (let n = 0; n < 10000; n++) setInterval(() => {}, 1 + (n % 50));`,
  'deep recursion': `const dive = (path) => path.depth < 2000 && dive({ depth: path.depth + 1 });
    for (;;) dive({ depth: 0 });`,
};

/** Runs in the page: the median time of a step, with its layout, at 41 places across the run. */
const TIME_STEPS = `{
  const scrubber = document.querySelector('#scrubber');
  const times = Array.from({ length: 41 }, (_, place) => {
    scrubber.value = Math.floor((scrubber.max * place) / 41);
    scrubber.dispatchEvent(new Event('input'));
    const began = performance.now();
    document.querySelector('#forward').click();
    document.body.getBoundingClientRect();
    return performance.now() - began;
  });
  times.sort((a, b) => a - b)[20];
}`;

/**
 * @param {Page} page
 * @param {string} url
 */
async function measure(page, url) {
  let open = Infinity;
  let step = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto('about:blank');
    await page.goto(url);
    const drawn = 'new Promise(requestAnimationFrame).then(() => performance.now())';
    open = Math.min(open, await page.evaluate(drawn));
    step = Math.min(step, await page.evaluate(TIME_STEPS));
  }
  return [against(open, OPEN_TARGET), against(step, STEP_TARGET)];
}

/** @param {Bench} bench */
export default async function viewer({ gyre }) {
  const folder = mkdtempSync(join(tmpdir(), 'gyre-bench-'));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    const rows = [['100,000 events of', 'Opens in', 'A step takes']];
    for (const [name, program] of Object.entries(PROGRAMS)) {
      const file = join(folder, `${rows.length}.html`);
      const options = ['--virtual-time', '--max-events', String(EVENTS), '-o', file];
      spawnSync(gyre, ['trace', ...options, '-e', program], { stdio: 'ignore' });
      rows.push([name, ...(await measure(page, pathToFileURL(file).href))]);
    }
    printTable(rows);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
