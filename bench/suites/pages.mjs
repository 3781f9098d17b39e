// What a page costs to start, and how the document's cost grows with its size.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { printTable, race, ratio, withScratchFolder } from '../measure.mjs';

const START_ROUNDS = 200;
const START_TARGET = 2;
/** For ten times the nodes: linear, with room for caches and the collector. */
const GROWTH_TARGET = 13;

const SMALL_PAGE = `<!doctype html>
<title>Small</title>
<div class="outer"><button id="inner">Click</button></div>
<script>
  const outer = document.querySelector('.outer');
  new MutationObserver(() => console.log('mutation')).observe(outer, { attributes: true });
  outer.addEventListener('click', () => outer.setAttribute('data-clicked', ''));
  document.getElementById('inner').click();
  Promise.resolve().then(() => console.log('promise'));
  setTimeout(() => console.log('done'));
</script>`;

/** @param {number} count */
const growingPage = (count) => `<!doctype html>
<ul></ul>
<script>
  const list = document.querySelector('ul');
  new MutationObserver((records) => console.log(records.length === ${count} ? 'done' : 'lost'))
    .observe(list, { childList: true });
  for (let i = 0; i < ${count}; i++) list.appendChild(document.createElement('li')).id = 'item' + i;
</script>`;

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre }) {
  withScratchFolder((folder) => {
    /** @param {string} name @param {string} text */
    const contender = (name, text) => {
      writeFileSync(join(folder, name), text);
      const accept = (/** @type {string} */ stdout) => !text || stdout.endsWith('done\n');
      return { name, command: [gyre, join(folder, name)], accept };
    };
    const figures = {
      ...race([contender('empty.js', ''), contender('small.html', SMALL_PAGE)], START_ROUNDS),
      ...race([
        contender('few.html', growingPage(10_000)),
        contender('many.html', growingPage(100_000)),
      ]),
    };

    /** @param {string} title @param {string} name @param {string} [base] @param {number} [target] */
    const row = (title, name, base, target) => [
      title,
      (Number(figures[name]?.seconds) * 1000).toFixed(1),
      Number(figures[name]?.megabytes).toFixed(1),
      base ? ratio(figures[name]?.seconds, figures[base]?.seconds, target) : '',
    ];
    printTable([
      ['Program', 'ms', 'MB', 'Against the row above'],
      row('An empty script on the Node host', 'empty.js'),
      row('A small page', 'small.html', 'empty.js', START_TARGET),
      row('10,000 nodes, appended and observed', 'few.html'),
      row('100,000 nodes', 'many.html', 'few.html', GROWTH_TARGET),
    ]);
  });
}
