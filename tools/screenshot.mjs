// Makes the manual's pictures of the viewer and the playground.
//   screenshot.mjs BUILD_FOLDER
/** @import { Frame, Page } from 'playwright-core' */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectPath } from './build/inline_page.mjs';
import { launchChromium } from './chromium.mjs';

const build = resolve(process.argv[2] ?? 'build');
const gyre = resolve(build, 'gyre');
const inExamples = /** @type {const} */ ({ cwd: projectPath('examples'), encoding: 'utf8' });

/**
 * Gives the address of the viewer.
 * @param {string} name
 * @param {string[]} args
 */
function trace(name, ...args) {
  const file = resolve(build, name);
  spawnSync(gyre, ['trace', '-o', file, ...args], inExamples);
  return pathToFileURL(file).href;
}

/** @param {string} example */
function failingSchedule(example) {
  const { stdout } = spawnSync(gyre, ['explore', '--json', '--bail', example], inExamples);
  /** @type {{ exit: number, schedule: string }[]} */
  const outcomes = JSON.parse(stdout).outcomes;
  return outcomes.find(({ exit }) => exit !== 0)?.schedule ?? '';
}

/**
 * @param {Page | Frame} viewer
 * @param {string} selector
 */
async function stepUntil(viewer, selector) {
  const wanted = viewer.locator(selector).first();
  for (let step = 0; step < 100 && !(await wanted.isVisible()); step++) {
    await viewer.dispatchEvent('#forward', 'click');
  }
  await wanted.waitFor();
}

const tour = trace('tour.html', '--virtual-time', '00-tour.js');
const race = trace(
  'race.html',
  '--race',
  '--schedule',
  failingSchedule('14-a-race.js'),
  '14-a-race.js',
);
const [code] = readFileSync(projectPath('examples/00-tour.js'), 'utf8').split('\n// @');
const playground = `${pathToFileURL(resolve(build, 'playground.html'))}#${new URLSearchParams({ code })}`;
/** At this step of the tour, every panel has something to show. */
const TWO_MICROTASKS = '[data-queue=microtask] .task + .task';

const browser = await launchChromium();
try {
  for (const [name, address, selector] of [
    ['viewer', tour, TWO_MICROTASKS],
    ['viewer.zh-CN', tour, TWO_MICROTASKS],
    ['playground', playground, TWO_MICROTASKS],
    ['playground.zh-CN', playground, TWO_MICROTASKS],
    ['race', race, '.failing .conflict ~ .conflict[aria-current=true]'],
  ]) {
    const page = await browser.newPage({
      viewport: { width: address === playground ? 1600 : 1440, height: 860 },
      deviceScaleFactor: 1.5,
      colorScheme: 'dark',
      locale: name.split('.')[1] ?? 'en',
      reducedMotion: 'reduce',
    });
    await page.goto(address);
    if (address === playground) await page.waitForSelector('#results[aria-busy=false]');
    await stepUntil(page.frames()[1] ?? page, selector);
    await page.screenshot({ path: projectPath(`docs/images/${name}.png`) });
    await page.close();
    console.log(`Wrote docs/images/${name}.png`);
  }
} finally {
  await browser.close();
}
