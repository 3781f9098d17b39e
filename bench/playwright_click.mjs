// What `gyre --click SELECTOR PAGE` does, with Playwright and Chromium.
//   playwright_click.mjs SELECTOR PAGE
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../tools/chromium.mjs';

const [selector, file] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(pathToFileURL(file).href);
const [message] = await Promise.all([page.waitForEvent('console'), page.click(selector)]);
console.log(message.text());
await browser.close();
