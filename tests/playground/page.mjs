// Opens the playground from disk in Chromium.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../tools/chromium.mjs';

export const FILE = resolve(process.env.PLAYGROUND ?? 'build/playground.html');
export const ADDRESS = pathToFileURL(FILE).href;

const browser = await launchChromium();
after(() => browser.close());

/** The test fails if the page throws, or asks for anything but itself. */
export async function openPlayground(t, fragment = '', options = {}) {
  const context = await browser.newContext({ offline: true, locale: 'en-US', ...options });
  const problems = [];
  context.on('weberror', (error) => problems.push(error.error().stack));
  context.on('request', (request) => {
    const url = request.url();
    if (!url.startsWith(ADDRESS) && !/^(blob|data):/.test(url)) problems.push(url);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(ADDRESS + fragment);
  return page;
}

/** The time limit is far off, so that a busy machine does not reach it. */
export function run(page, text, options) {
  return page.evaluate(
    ([text, options]) => window.gyre.run(text, { timeLimit: 60_000, ...options }),
    [text, options],
  );
}

export const linkTo = (fields) => `#${new URLSearchParams(fields)}`;
export const viewer = (page) => page.frameLocator('#viewer > iframe');
export const codeOf = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');
export const sees = (place, selector, hasText) =>
  place.locator(selector, { hasText }).first().waitFor();

/** Until the last run has been drawn. */
export function settled(page) {
  return page.waitForSelector('#results[aria-busy=false]');
}

export async function type(page, code) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
  await sees(page, '.cm-content', code.split('\n')[0]);
  await settled(page);
}

export async function goTo(page, fragment) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
  await settled(page);
}
