// The real hosts. Each has run(file) for an outcome { stdout, exit }, and close().
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root, startGyre } from '../support/gyre.mjs';

/** Without output for this long, a page is asked whether it has finished. */
const QUIET_MS = 120;

function openNode(folder) {
  const program = join(root, '.deps', folder, 'bin/node');
  return {
    async run(file) {
      const { stdout, code } = await startGyre([file], { program, cwd: dirname(file) }).result;
      return { stdout, exit: code };
    },
    close() {},
  };
}

/** Runs in the page, and outlasts anything that a program can have waiting. */
async function outwait() {
  await new Promise((done) => setTimeout(done, 50));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await new Promise((done) => requestIdleCallback(done));
  await scheduler.postTask(() => {}, { priority: 'background' });
}

async function openChromium() {
  const { launchChromium } = await import('../../tools/chromium.mjs');
  const browser = await launchChromium();
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  let script, stdout;
  page.on('console', (message) => {
    if (message.type() === 'log') stdout += `${message.text()}\n`;
  });

  const server = createServer(({ url }, response) => {
    const { name, text } = script;
    const type = name.endsWith('.mjs') ? ' type="module"' : '';
    const isScript = url === `/${name}`;
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.setHeader('cache-control', 'no-store');
    response.end(isScript ? text : `<!doctype html><body><script${type} src="${name}"></script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  // Asking too soon would put the question's own frames and tasks among the program's.
  async function settle() {
    for (let seen; seen !== stdout;) {
      seen = stdout;
      await sleep(QUIET_MS);
      if (seen === stdout) await page.evaluate(outwait);
    }
  }

  let visits = 0;
  return {
    async run(file) {
      script = { name: basename(file), text: readFileSync(file, 'utf8') };
      stdout = '';
      // A full history loses entries, and going back could then leave the page.
      await devtools.send('Page.resetNavigationHistory');
      await page.goto(`http://127.0.0.1:${server.address().port}/?${visits++}`);
      await settle();
      if (script.text.includes('@click button')) {
        const box = await page.locator('button').boundingBox();
        await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
        await settle();
      }
      return { stdout };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const openHost = {
  node: () => openNode('node'),
  node10: () => openNode('node10'),
  browser: openChromium,
};
