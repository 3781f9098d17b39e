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
