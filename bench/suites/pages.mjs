// What a page costs to start, alone and with React, and how its cost grows with its size.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { printTable, ratio, timeAll, withScratchFolder } from '../measure.mjs';

const START_ROUNDS = 200;
const START_TARGET = 2;
/** For ten times the nodes: linear, with room for caches and the collector. */
const GROWTH_TARGET = 13;
const REACT_TARGET = 0.2;

/** @param {string} path from this file */
const fileAt = (path) => fileURLToPath(new URL(path, import.meta.url));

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

const REACT_PAGE = `<!doctype html>
<div id="app"></div>
<script src="vendor/react.js"></script>
<script>
  function Counter() {
    const [count, setCount] = React.useState(0);
    React.useEffect(() => {
      if (document.querySelector('button').textContent === '1') console.log('done');
    });
    return React.createElement('button', { onClick: () => setCount(count + 1) }, count);
  }
  ReactDOM.createRoot(document.querySelector('#app')).render(React.createElement(Counter));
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
    execFileSync(process.execPath, [fileAt('../../tests/pages/build.mjs'), 'production', folder]);
    const react = contender('react.html', REACT_PAGE);
    const click = ['button', join(folder, react.name)];
    const playwright = [process.execPath, fileAt('../playwright_click.mjs'), ...click];
    const figures = {
      ...timeAll([
        { ...react, name: 'playwright', command: playwright },
        { ...react, command: [gyre, '--click', ...click] },
      ]),
      ...timeAll([contender('empty.js', ''), contender('small.html', SMALL_PAGE)], START_ROUNDS),
      ...timeAll([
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
      row('A React counter and a click, in Playwright', 'playwright'),
      row('The same in gyre', 'react.html', 'playwright', REACT_TARGET),
    ]);
  });
}
