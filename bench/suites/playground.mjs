// How soon the playground shows its first step in Chromium, and the trace of an edit.
/** @import { Browser } from 'playwright-core' */
/** @import { Bench } from '../run.mjs' */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../tools/chromium.mjs';
import { against, printTable } from '../measure.mjs';

const ROUNDS = 5;
const EDITS = 9;
/** In milliseconds. */
const OPEN_TARGET = 1000;
const EDIT_TARGET = 100;

const PROGRAMS = { 'A script': '00-tour.js', 'A page': '10-a-click.html' };

/** Runs in the page: `shown` gives the time from the opening or the last edit to the step's layout. */
const WATCH_RUNS = `if (window === top) {
  let began = 0;
  let finish;
  const expect = () => (window.shown = new Promise((resolve) => (finish = resolve)));
  expect();
  addEventListener('beforeinput', () => ((began = performance.now()), expect()), true);
  new MutationObserver((changes) => {
    if (changes.at(-1).target.ariaBusy !== 'false') return;
    document.querySelector('iframe').contentDocument.body.getBoundingClientRect();
    finish(performance.now() - began);
  }).observe(document, { subtree: true, attributeFilter: ['aria-busy'] });
}`;

/**
 * Each round has a new profile, so nothing is cached.
 * @param {Browser} browser
 * @param {string} url
 */
async function measure(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.addInitScript(WATCH_RUNS);
  await page.goto(url);
  /** @type {number} */
  const open = await page.evaluate('shown');
  /** @type {number[]} */
  const edits = [];
  while (edits.length < EDITS) {
    await page.locator('.cm-content').press('Space');
    edits.push(await page.evaluate('shown'));
  }
  await page.close();
  return { open, edit: edits.sort((a, b) => a - b)[EDITS >> 1] };
}

/** @param {Bench} bench */
export default async function playground({ gyre }) {
  const build = dirname(gyre);
  if (!process.env.PLAYGROUND) execFileSync('make', ['playground', `BUILD=${build}`]);
  const file = pathToFileURL(process.env.PLAYGROUND ?? resolve(build, 'playground.html')).href;
  const browser = await launchChromium();
  try {
    const rows = [['In the playground', 'The first step is shown in', 'An edit is traced in']];
    for (const [name, example] of Object.entries(PROGRAMS)) {
      const code = readFileSync(`examples/${example}`, 'utf8');
      const rounds = [];
      while (rounds.length < ROUNDS) {
        rounds.push(await measure(browser, `${file}#${new URLSearchParams({ code })}`));
      }
      rows.push([
        name,
        against(Math.min(...rounds.map(({ open }) => open)), OPEN_TARGET),
        against(Math.min(...rounds.map(({ edit }) => edit)), EDIT_TARGET),
      ]);
    }
    printTable(rows);
  } finally {
    await browser.close();
  }
}
