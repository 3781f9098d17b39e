// Bundles viewer/ into one page, and writes it as C: the text before the trace and the text after.
//   viewer.mjs OUTPUT.c
import { writeFileSync } from 'node:fs';
import { inlinePage } from './inline_page.mjs';

/**
 * @param {string} name
 * @param {string} text
 */
function defineString(name, text) {
  const escaped = [...Buffer.from(text)].map((byte) => `\\${byte.toString(8)}`).join('');
  return `const char ${name}[] = "${escaped}";\n`;
}

const page = inlinePage('viewer/index.html', 'viewer/main');
const [head, tail] = page.split('"The trace goes here."');

writeFileSync(
  process.argv[2],
  defineString('viewer_page_head', head) + defineString('viewer_page_tail', tail),
);
