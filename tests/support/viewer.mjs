// Drives a viewer page as a user does, and reads its panels.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gyre, scratchFolder } from './gyre.mjs';

/** Runs in the page. A card reads as its parts, joined by spaces. */
function readPanels() {
  const { document } = globalThis;
  const words = (node) =>
    node.firstElementChild
      ? [...node.childNodes].map(words).filter(Boolean).join(' ')
      : node.textContent;
  const list = (selector, root = document) => [...root.querySelectorAll(selector)].map(words);
  const lanes = [...document.querySelectorAll('.lane:has(.task)')];
  return {
    sentence: document.querySelector('#sentence').textContent,
    causes: list('#causes button'),
    line: Number(document.querySelector('[data-mark=current]')?.dataset.line ?? 0),
    stack: list('#stack .card'),
    running: list('#running .card'),
    heap: list('#heap .card'),
    runtime: list('#runtime .card b'),
    queues: Object.fromEntries(lanes.map((lane) => [lane.dataset.queue, list('.task', lane)])),
    phase: document.querySelector('.phase[aria-current=true]')?.dataset.phase ?? null,
    console: list('#console samp'),
  };
}

/** Runs in the page. False if the last step comes first. */
function stepUntil(text) {
  const byId = (id) => globalThis.document.getElementById(id);
  while (byId('scrubber').value !== byId('scrubber').max) {
    byId('forward').click();
    if (byId('sentence').textContent.includes(text)) return true;
  }
  return false;
}

/** Runs in the page. Presses a button until it does no more, and reads the panels at each step. */
function walkWith(id) {
  const { document, readPanels: read } = globalThis;
  const steps = [];
  for (let place; place !== document.getElementById('scrubber').value;) {
    place = document.getElementById('scrubber').value;
    steps.push(read());
    document.getElementById(id).click();
  }
  return steps;
}

/**
 * Traces a program and opens its viewer. The test fails if the page throws, or asks for anything
 * but itself.
 */
export async function openViewer(t, browser, { args, files = {}, options = {} }) {
  const cwd = scratchFolder(t, files);
  await gyre(['trace', '--virtual-time', '-o', 'run.html', ...args], { cwd });
  const url = pathToFileURL(join(cwd, 'run.html')).href;

  const page = await browser.newPage({ locale: 'en-GB', reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(`globalThis.readPanels = ${readPanels}`);
  await page.goto(url);

  const panels = () => page.evaluate(readPanels);
  return {
    page,
    panels,
    walk: (button) => page.evaluate(walkWith, button),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      return panels();
    },
    async stepTo(text) {
      assert.ok(await page.evaluate(stepUntil, text), `no later step says "${text}"`);
      return panels();
    },
  };
}
