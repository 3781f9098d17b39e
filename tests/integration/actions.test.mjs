// --type and --press, beyond what the conformance cases record.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

const act = (html, ...args) =>
  runScript(html, { name: 'page.html', args: ['--virtual-time', ...args] });

test('a name that is no key ends the run, and is named', async () => {
  for (const name of ['enter', '', 'Shift+', 'Ctrl+a', 'F13', 'é', 'a+'.repeat(9) + 'a']) {
    const { stderr, code } = await act('<p>', '--press', name);
    assert.ok(stderr.startsWith(`gyre: --press: '${name}' is not a key`), stderr);
    assert.equal(code, 1);
  }
});

test('any text is typed as it is, with Enter for the end of a line', async () => {
  const html = `<textarea onchange="console.log(JSON.stringify(value))"></textarea>`;
  const typing = ['--type', '', '--type', '--a+\t中\r\n\n"', '--press', '+', '--press', 'Tab'];
  const { stdout, stderr } = await act(html, '--click', 'textarea', ...typing);
  assert.deepEqual([JSON.parse(stdout), stderr], ['--a+\t中\n\n"+', '']);
});

// Chromium goes either way, and this way three times in four.
test('tasks run between two strokes only if the first changed nothing', async () => {
  const html = `<input autofocus><script>onkeydown = onkeyup = ({ type, key }) => {
    console.log(type, key);
    if (type === 'keydown') setTimeout(() => console.log('timer', key));
  }</script>`;
  const { stdout } = await act(html, '--press', 'Escape', '--type', 'ab');
  assert.deepEqual(stdout.trim().split('\n'), [
    ...['keydown Escape', 'timer Escape', 'keyup Escape'],
    ...['keydown a', 'keyup a', 'timer a', 'keydown b', 'keyup b', 'timer b'],
  ]);
});

test('typing a date is refused, and not dropped', async () => {
  const { stderr, code } = await act('<input type=date autofocus>', '--type', '2025');
  assert.deepEqual(
    [stderr, code],
    ['gyre: --type: gyre cannot type into an <input type=date>\n', 1],
  );
});

test('a click that is out of reach is noted, and the user goes on', async () => {
  const html = `<p hidden>a</p><b>b</b><script>onclick = ({ target }) => console.log(target.tagName)</script>`;
  const { stdout, stderr, code } = await act(html, '--click', 'p', '--click', 'b');
  assert.deepEqual(
    [stdout, stderr, code],
    ['B\n', "gyre: 'p' is hidden or inert, so the click does nothing\n", 0],
  );
});
