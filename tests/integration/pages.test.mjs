// Pages as people save them, pages that are too much, and what a page may not read. The order of
// their events is held to Chromium's by tests/conformance.
import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, runScript, scratchFolder } from '../support/gyre.mjs';

const runPage = (html, options) => runScript(html, { name: 'page.html', ...options });
const runInPage = (script, options) => runPage(`<body><script>${script}</script>`, options);

function assertPrinted({ stdout, stderr, code }, expected) {
  assert.deepEqual({ stdout, stderr, code }, { stdout: `${expected}\n`, stderr: '', code: 0 });
}

function assertFailed({ stderr, code }, pattern) {
  assert.match(stderr, pattern);
  assert.equal(code, 1);
}

const SCRIPT = 'console.log(document.body.querySelector("p#a").textContent, `1\n2`.length)';
const PAGE = `<!doctype html>\n<p id="a">é</p>\n<script>\n${SCRIPT}\n</script>\n`;

for (const [form, html, name] of [
  ['upper-case tags', `<HTML><BODY><P ID=a>é</P><SCRIPT TYPE="Text/JavaScript">${SCRIPT}</SCRIPT>`],
  ['no head, body or end tags', `<div><p id=a>&eacute;<p><script>${SCRIPT}</script>`],
  ['a byte order mark', `\ufeff${PAGE}`],
  ['CRLF', PAGE.replaceAll('\n', '\r\n')],
  ['CR', PAGE.replaceAll('\n', '\r')],
  ['a script hidden in a comment', `<p id=a>é</p><script><!--\n${SCRIPT}\n//--></script>`],
  ['the extension .htm', PAGE, 'page.htm'],
  ['an unusual name', PAGE, 'my page #1 (100%) é.HTML'],
]) {
  test(`a page with ${form} runs`, async () => {
    assertPrinted(await runPage(html, { name: name ?? 'page.html' }), 'é 3');
  });
}

test('a script that the file ends in does not run', async () => {
  const html = '<script>console.log("whole")</script><script>console.log("cut off")';
  assertPrinted(await runPage(html), 'whole');
});

test('an empty page does nothing', async () => {
  assert.deepEqual(await runPage(''), { stdout: '', stderr: '', code: 0, signal: null });
});

test('a UTF-16 page is refused by name', async () => {
  assertFailed(await runPage(Buffer.from(`\ufeff${PAGE}`, 'utf16le')), /page\.html.*UTF-16/);
});

test('warnings and errors go to standard error, and the rest to standard output', async () => {
  const { stdout, stderr, code } = await runInPage(`
    for (const method of ['log', 'info', 'debug', 'count', 'warn', 'error']) console[method](method);
    console.info({ an: 'object' });
    alert('hello');`);
  assert.equal(stdout, 'log\ninfo\ndebug\ncount: 1\n{an: object}\n');
  assert.equal(stderr, 'warn\nerror\nalert: hello\n');
  assert.equal(code, 0);
});

test('an uncaught error names its line, and the page goes on', async () => {
  const result = await runPage(
    '<p>\r\n<script>\r\nnull.first;\r\n</script><script>console.log("on")</script>',
  );
  assertFailed(result, /^Uncaught TypeError[^]*page\.html:3\nnull\.first;/);
  assert.equal(result.stdout, 'on\n');
});

test('an unhandled rejection fails the run, unless its event is cancelled', async () => {
  const reject = 'Promise.reject(new Error("no"));';
  assertFailed(await runInPage(reject), /^Uncaught \(in promise\) Error: no/);
  const cancel = 'onunhandledrejection = () => console.log("seen") ?? false;';
  assertPrinted(await runInPage(cancel + reject), 'seen');
});

for (const use of ['require("fs")', 'process.nextTick(f)', 'setImmediate(f)', 'Buffer.from("")']) {
  test(`${use} in a page gets a hint`, async () => {
    assertFailed(await runInPage(use), /is not defined[^]*hint: \w+ belongs to Node.*--host node/);
  });
}

test("importing one of Node's modules in a page gets a hint", async () => {
  const result = await runPage('<script type="module">import "node:fs";</script>');
  assert.match(result.stderr, /^Failed to fetch the module node:fs.*--host node/);
});

test('a missing API says that it is missing', async () => {
  assertFailed(await runInPage('document.write("x")'), /document\.write is not supported/);
});

for (const [selector, pattern] of [
  ['#absent', /^gyre: --click: no element matches '#absent'\n$/],
  ['p:playing', /^gyre: --click: 'p:playing' has a pseudo-class .* not support/],
  ['p[', /^gyre: --click: 'p\[' is not a valid selector/],
  ['', /^gyre: --click: '' is not a valid selector/],
]) {
  test(`--click '${selector}' is an error that names it`, async () => {
    assertFailed(await runPage('<p>text', { args: ['--click', selector] }), pattern);
  });
}

test('clicks come in order, also while an interval keeps the page busy', async () => {
  const html = `<button onclick="console.log('first'); this.id = 'clicked'"></button><script>
    const interval = setInterval(() => {}, 10);
    onclick = () => document.querySelector('#clicked').onclick = () => clearInterval(interval, console.log('second'));
  </script>`;
  const args = ['--virtual-time', '--click', 'button', '--click', '#clicked'];
  assertPrinted(await runPage(html, { args }), 'first\nsecond');
});

test("no URL reads outside the page's folder", async (t) => {
  const ways = `{
    fetch: async (url) => (await fetch(url)).ok,
    sync: (url) => {
      const request = new XMLHttpRequest();
      request.open('GET', url, false);
      request.send();
      return request.status === 200;
    },
    module: (url) => import(new URL(url, location).href),
    script: (src) => settle(document.head.appendChild(Object.assign(document.createElement('script'), { src }))),
    image: (src) => settle(Object.assign(new Image(), { src })),
    worker: (url) => settle(new Worker(url)),
  }`;
  const folder = scratchFolder(t, {
    'secret.js': 'self.document || postMessage(1)',
    'site-too/secret.js': 'self.document || postMessage(1)',
    'site/sub/own.js': 'self.document || postMessage(1)',
    'site/page.html': `<script type="module">
      const settle = (target) => new Promise((resolve) => {
        target.onload = target.onmessage = target.onerror = (event) => {
          target.terminate?.();
          resolve(event.type !== 'error');
        };
      });
      for (const url of await (await fetch('urls.json')).json())
        for (const [name, read] of Object.entries(${ways}))
          if (await Promise.try(read, url).catch(() => false)) console.log(url, name);
    </script>`,
  });
  symlinkSync('../secret.js', join(folder, 'site/link.js'));
  symlinkSync('../site-too', join(folder, 'site/door'));
  symlinkSync('sub/own.js', join(folder, 'site/inner.js'));
  const outside = ['../secret.js', 'sub/../../secret.js', '%2e%2e/secret.js', '..%2fsecret.js'];
  outside.push(
    '..%5csecret.js',
    '..\\secret.js',
    'link.js',
    'door/secret.js',
    'sub',
    'inner.js%00',
  );
  outside.push(`${folder}/secret.js`, `file://${folder}/secret.js`);
  writeFileSync(join(folder, 'site/urls.json'), JSON.stringify([...outside, 'inner.js']));

  const { stdout } = await gyre([join(folder, 'site/page.html')]);
  const names = ['fetch', 'sync', 'module', 'script', 'image', 'worker'];
  assert.equal(stdout, names.map((name) => `inner.js ${name}\n`).join(''));
});

for (const tag of ['<div>', '<b>', '<table><tr><td>', '<svg>', '<template>']) {
  test(`200,000 nested ${tag} are refused by the limit`, async () => {
    assertFailed(await runPage(tag.repeat(200_000)), /^gyre: .*page\.html.*more than 1024 deep\n$/);
  });
}

test('an error below 20,000 other scripts names its line', async () => {
  const html = `${'<script>0</script>\n'.repeat(20_000)}<script>\nnull.last;</script>`;
  const pattern = /^Uncaught TypeError.*\n.*\/page\.html:20002:6\n.*page\.html:20002\nnull\.last;/;
  assertFailed(await runPage(html), pattern);
});

test('a target takes 200,000 listeners, and an observed tree grows 100,000 deep', async () => {
  const result = await runInPage(`
    let heard = 0;
    const listeners = Array.from({ length: 200_000 }, () => () => heard++);
    for (const listener of listeners) addEventListener('many', listener);
    for (const listener of listeners.slice(1).reverse()) removeEventListener('many', listener);
    dispatchEvent(new Event('many'));
    let leaf = document.body;
    new MutationObserver((records) => console.log(heard, records.length)).observe(leaf, { subtree: true, childList: true });
    for (let depth = 0; depth < 100_000; depth++) leaf = leaf.appendChild(document.createElement('p'));`);
  assertPrinted(result, '1 100000');
});

test('a script may catch the limit on nesting, and markup within it is parsed', async () => {
  const result = await runInPage(`
    try { document.body.innerHTML = '<i>'.repeat(200_000); } catch (error) { console.log(error.name); }
    document.body.innerHTML = '<div>'.repeat(1000);
    console.log(document.querySelectorAll('div').length);`);
  assertPrinted(result, 'RangeError\n1000');
});

test('a tree 20,000 deep can be observed, searched, copied, clicked and freed', async () => {
  const result = await runInPage(`
    let root = document.createElement('p');
    const leaf = root;
    for (let depth = 0; depth < 20_000; depth++) {
      const outer = document.createElement('div');
      outer.append(root);
      root = outer;
    }
    new MutationObserver((records) => console.log(records.length)).observe(root, { subtree: true, childList: true });
    document.body.append(root);
    leaf.textContent = 'leaf';
    onclick = (event) => console.log(event.composedPath().length);
    leaf.click();
    console.log(document.querySelector('body > div div p') === leaf, leaf.closest('body') === document.body);
    console.log(root.cloneNode(true).outerHTML.length, root.textContent);
    root.remove();`);
  assertPrinted(result, '20005\ntrue true\n220011 leaf\n1');
});

test('a listener that dispatches for ever fails, and the page goes on', async () => {
  const result = await runInPage(`
    addEventListener('again', () => dispatchEvent(new Event('again')));
    dispatchEvent(new Event('again'));
    console.log('returned');`);
  assert.equal(result.stdout, 'returned\n');
  assertFailed(result, /^Uncaught /);
});
