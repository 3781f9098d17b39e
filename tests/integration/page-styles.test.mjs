// What a page learns of styles and sizes, where gyre has no layout.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

test('a linked style sheet hides an element from scripts and from the user', async (t) => {
  const cwd = scratchFolder(t, {
    'look.css': '\ufeff.closed {\r\n  display: none;\r\n}',
    'page.html': `<link rel=stylesheet href=look.css>
      <button class=closed onclick="console.log('hidden')"></button>
      <button id=shown onclick="console.log('shown')"></button>
      <script>console.log(getComputedStyle(document.body.firstChild).display)</script>`,
  });
  const { stdout } = await gyre(['--click', '.closed', '--click', '#shown', 'page.html'], { cwd });
  assert.equal(stdout, 'none\nshown\n');
});

test('only what is rendered has a size, and measuring is noted once', async (t) => {
  const cwd = scratchFolder(t, {
    'page.html': `<p></p><p hidden></p><script>
      for (const p of document.querySelectorAll('p'))
        console.log(p.offsetWidth, p.getClientRects().length, p.getBoundingClientRect().height);
    </script>`,
  });
  const { stdout, stderr } = await gyre(['page.html'], { cwd });
  assert.equal(stdout, '1 1 1\n0 0 0\n');
  assert.match(stderr, /^gyre: .*no layout.*\n$/);
});
