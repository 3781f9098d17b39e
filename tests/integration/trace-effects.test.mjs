// What a trace says that a step goes to, and what it changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { traceScript } from '../support/trace.mjs';

const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);

test('each form of call has its callee', async (t) => {
  const { events } = await traceScript(
    t,
    `const library = require('library'), own = () => {}, bound = library.bind(null);
     class Mine extends Map { constructor(...all) { super(...all); } }
     own(String, String, String, String, String);
     Math.max(own, own, own, own);
     library(...[own]);
     new Mine(...[]);
     new Set([own]);
     bound?.(own);
     new Promise((settle) => settle(own));`,
    { files: { 'node_modules/library.js': 'module.exports = () => {};' } },
  );
  const calls = ofType(events, 'call').map(({ name, callee = 'traced' }) => `${name} ${callee}`);
  assert.deepEqual(calls.slice(2), [
    'own traced',
    'Math.max builtIn',
    'library package',
    'new Mine traced',
    'super builtIn',
    'new Set builtIn',
    'bound package',
    'new Promise builtIn',
    'settle resolver',
  ]);
});

for (const host of ['node', 'browser']) {
  test(`each form of assignment to an outer variable is recorded, on ${host}`, async (t) => {
    const { events, stdout } = await traceScript(
      t,
      `let n = 0; var last; const fixed = 1;
       const forms = [
         () => n++,
         () => { n += 2; },
         () => { [n] = [4]; },
         () => { ({ n } = { n: 5 }); },
         () => { for (n of [6, 7]); },
         () => { last ??= 'x'; },
         () => { for (let i = 0; i < 1e5; i++) n = i; },
         (n) => { n = 8; { let last; last = 9; } },
         () => { n = n; try { fixed = 2; } catch {} },
       ];
       for (const form of forms) form();
       console.log(n, last);`,
      { args: ['--host', host] },
    );
    assert.equal(stdout, '99999 x\n');
    assert.deepEqual(
      ofType(events, 'assign').map(({ line, values }) => `${line}: ${values.join(' to ')}`),
      [
        '3: n,0 to n,1',
        '4: n,1 to n,3',
        '5: n,3 to n,4',
        '6: n,4 to n,5',
        '7: n,5 to n,7',
        "8: last,undefined to last,'x'",
        '9: n,7 to n,99999',
      ],
    );
  });
}

test("a document's changes add up to its outline, however many there are", async (t) => {
  const { events, stdout } = await traceScript(
    t,
    `<ul></ul><script>
     const list = document.querySelector('ul');
     let seed = 1;
     const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
     for (let round = 0; round < 300; round++) {
       const item = list.children[below(list.children.length + 1)];
       if (item && below(3) === 0) item.remove();
       else list.insertBefore(document.createElement('li'), item).append('茶'.repeat(1 + below(3)));
     }
     console.log([...list.children].map((item) => item.textContent).join());
     </script>`,
    { name: 'page.html' },
  );
  const changes = ofType(events, 'document');
  const lines = [];
  for (const { kept = 0, removed = 0, text } of changes) {
    lines.splice(kept, removed, ...text.split('\n').slice(0, -1));
  }
  const items = stdout.trim().split(',');
  assert.deepEqual(lines, [
    ...['<html>', ' <head>', ' <body>', '  <ul>'],
    ...items.flatMap((item) => ['   <li>', `    "${item}"`]),
    '  <script>',
  ]);
  assert.ok(changes.length <= 102, `${changes.length} changes`);
});
