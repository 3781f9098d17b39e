// Bundles viewer/ into one page, and writes it as C: the text before the trace and the text after.
//   viewer.mjs OUTPUT.c
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** @param {string} name */
function pathOf(name) {
  return fileURLToPath(new URL(`../../viewer/${name}`, import.meta.url));
}

/**
 * esbuild escapes any `</script` and `</style`, so the result can stand inside the page.
 * @param {string} entry
 */
function bundle(entry) {
  const entryPoints = [pathOf(entry)];
  return buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

/**
 * @param {string} name
 * @param {string} text
 */
function defineString(name, text) {
  const escaped = [...Buffer.from(text)].map((byte) => `\\${byte.toString(8)}`).join('');
  return `const char ${name}[] = "${escaped}";\n`;
}

const [head, tail] = readFileSync(pathOf('index.html'), 'utf8')
  .replace(
    '<link rel="stylesheet" href="main.css" />',
    () => `<style>${bundle('main.css')}</style>`,
  )
  .replace('<script src="main.js">', () => `<script>${bundle('main.js')}`)
  .split('"The trace goes here."');

writeFileSync(
  process.argv[2],
  defineString('viewer_page_head', head) + defineString('viewer_page_tail', tail),
);
