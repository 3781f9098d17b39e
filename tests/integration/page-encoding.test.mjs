// A page is read in the encoding that it declares.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

/** Each character of `text` is one byte of the file. */
const bytes = (text) => Buffer.from(text, 'latin1');
const utf8 = (text) => Buffer.from(text).toString('latin1');
const GBK = '\xd6\xd0\xce\xc4';

async function printed(t, page, others = {}) {
  const cwd = scratchFolder(t, { 'page.html': bytes(page), ...others });
  const { stdout, stderr, code } = await gyre(['page.html'], { cwd });
  assert.deepEqual({ stderr, code }, { stderr: '', code: 0 });
  return stdout;
}

for (const [name, head, text, expected] of [
  ['GBK', '<meta charset="gbk">', GBK, '中文'],
  ['a label of GBK', '<META CHARSET=GB2312>', '\x81\x40', '丂'],
  ['http-equiv', '<meta http-equiv="Content-Type" content="text/html; charset=gbk">', GBK, '中文'],
  ['Shift_JIS, whose second byte may be a backslash', '<meta charset=shift_jis>', '\x95\x5c', '表'],
  ['Latin-1, which means windows-1252', '<meta charset=iso-8859-1>', '\xe9\x80', 'é€'],
  ['a <meta> late in the head', `<!--${'.'.repeat(2000)}--><meta charset=gbk>`, GBK, '中文'],
  ['UTF-8 without a <meta>', '<!-- <meta charset=gbk> -->', utf8('中文'), '中文'],
  ['UTF-8 after a byte order mark', '\xef\xbb\xbf<meta charset=gbk>', utf8('中文'), '中文'],
  ['UTF-8 under an unknown label', '<meta charset=uft-8>', utf8('中文'), '中文'],
]) {
  test(name, async (t) => {
    const page = `${head}<p>${text}</p>
      <script>console.log('${text}', document.querySelector('p').textContent)</script>`;
    assert.equal(await printed(t, page), `${expected} ${expected}\n`);
  });
}

test('a classic script shares the encoding of its page, and a module is UTF-8', async (t) => {
  const page = `<meta charset=gbk><script src=old.js></script>
    <script type=module src=new.js></script>`;
  const scripts = {
    'old.js': bytes(`console.log(document.characterSet, '${GBK}')`),
    'new.js': "console.log('汉字')",
  };
  assert.equal(await printed(t, page, scripts), 'GBK 中文\n汉字\n');
});
