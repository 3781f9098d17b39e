// Each of these takes a moment if its work grows with its size, and runs into the time limit of
// every test if it grows with the square of that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

const SIZE = 50_000;

const LIST_CHANGES = `
  each((name) => list.append(name, 'a'));
  each((name) => list.set(name, list.get(name) + list.has(name)));
  let count = 0;
  for (const _ of list) count++;
  list.forEach(() => count++);
  each((name) => list.delete(name));
  console.log(count / 2, [...list].length);`;

const SCRIPTS = {
  "a URL's parameters": `const list = new URL('http://localhost/').searchParams; ${LIST_CHANGES}`,
  'form data': `const list = new FormData(); ${LIST_CHANGES}`,
  headers: `const list = new Headers(); ${LIST_CHANGES}`,
  "a target's types": `
    const target = new EventTarget();
    let count = 0;
    each((name) => target.addEventListener(name, () => count++, { once: true }));
    each((name) => target.dispatchEvent(new Event(name)));
    console.log(count, require('events').getEventListeners(target, 'n0').length);`,
  "a signal's requests": `
    const controller = new AbortController();
    const requests = each(() => new Request('data:,', controller));
    controller.abort();
    const count = requests.filter(({ signal }) => signal.aborted).length;
    console.log(count, requests.length - count);`,
  "an emitter's listeners": `
    const emitter = new (require('events'))().setMaxListeners(0);
    const listeners = each(() => () => {});
    for (const listener of listeners) emitter.on('x', listener);
    const count = emitter.listenerCount('x');
    for (const listener of listeners) emitter.off('x', listener);
    console.log(count, emitter.listenerCount('x'));`,
};

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`${name} can be many`, async () => {
    const each = `const each = (use) => Array.from({ length: ${SIZE} }, (_, n) => use('n' + n));`;
    const { stdout, stderr } = await runScript(each + script);
    assert.deepEqual({ stdout, stderr }, { stdout: `${SIZE} 0\n`, stderr: '' });
  });
}

test("a page's groups of radio buttons can be many", async () => {
  const script = `
    const group = (_, n) => \`<input type=radio name=n\${n} checked><input type=radio name=n\${n}>\`;
    document.body.innerHTML = '<form>' + Array.from({ length: ${SIZE / 2} }, group).join('');
    document.querySelectorAll('input:nth-child(even)').forEach((radio) => (radio.checked = true));
    const count = (selector) => document.querySelectorAll(selector).length;
    console.log(count(':checked'), count('[checked]:checked'), document.forms[0].checkValidity());`;
  const { stdout, stderr } = await runScript(script, { args: ['--host', 'browser'] });
  assert.deepEqual({ stdout, stderr }, { stdout: `${SIZE / 2} 0 true\n`, stderr: '' });
});
