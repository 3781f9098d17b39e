// Makes the READMEs' pictures: the tour, at a step where every panel has something to show.
//   screenshot.mjs GYRE
import { execFileSync } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.mjs';

const gyre = resolve(process.argv[2] ?? 'build/gyre');
const example = fileURLToPath(new URL('../examples/00-tour.js', import.meta.url));
const images = fileURLToPath(new URL('../docs/images', import.meta.url));
const viewer = resolve(dirname(gyre), 'screenshot.html');
execFileSync(gyre, ['trace', '--virtual-time', '-o', viewer, example]);

const browser = await launchChromium();
try {
  for (const [locale, name] of Object.entries({ en: 'viewer.png', 'zh-CN': 'viewer.zh-CN.png' })) {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 860 },
      deviceScaleFactor: 1.5,
      colorScheme: 'dark',
      locale,
      reducedMotion: 'reduce',
    });
    await page.goto(pathToFileURL(viewer).href);
    const reaction = page.locator('#queues .task', { hasText: 'promise reaction' });
    for (let step = 0; step < 100 && !(await reaction.isVisible()); step++) {
      await page.keyboard.press('ArrowRight');
    }
    await reaction.waitFor();
    await page.screenshot({ path: resolve(images, name) });
    console.log(`Wrote docs/images/${name}`);
  }
} finally {
  await browser.close();
}
