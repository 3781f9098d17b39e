// Searches that vary a page's user and its server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explore } from '../support/explore.mjs';
import { checkRace, folderOfRace } from '../support/page-races.mjs';

for (const [name, runs, explanation] of [
  [
    'double-submit',
    20,
    /the second click on `#buy` came before the response to `POST \/api\/orders`/,
  ],
  ['stale-search', 30, /`GET \/api\/search\?q=c`.* after .*`GET \/api\/search\?q=car`/],
  ['debounced-search', 60, /the user paused before the `[ar]` of `car`[^]*`GET \/search\?q=ca?`/],
  ['lost-update', 10, /the second click on `#like` came before the response to `POST \/like`/],
  ['login-cookie', 20, /the click on `#profile` came before the response to `POST \/login`/],
]) {
  test(`${name}: the race is found, and its repair passes`, () =>
    checkRace(folderOfRace(name), runs, explanation));
}

const clicking = (...selectors) => ({
  name: 'page.html',
  args: selectors.flatMap((selector) => ['--click', selector]),
});

test('a click may come before a timer, but not before a task that is ready', async (t) => {
  const page = `<button onclick="console.log('click')"></button><script>onload = () => {
    setTimeout(() => console.log('ready'));
    setTimeout(() => console.log('timer'), 100);
  }</script>`;
  const { printed, outcomes, complete } = await explore(t, page, clicking('button'));
  assert.deepEqual(printed, ['ready click timer', 'ready timer click']);
  assert.match(outcomes[1].schedule, /^g1-a0\.1\.\w\w$/);
  assert.match(
    outcomes[1].explanation[0],
    /^the click on `button` came before the timer set at page\.html:3/,
  );
  assert.ok(complete);
});

test('one late response is enough to pass the next action, though a timeout is pending', async (t) => {
  const page = `<b>a</b><i>b</i><script>onclick = async ({ target }) => {
    await fetch(target.localName, { signal: AbortSignal.timeout(5000) });
    console.log(target.localName);
  }</script>`;
  const files = {
    'server.js': `require('http').createServer((_, response) => response.end()).listen(process.env.PORT)`,
  };
  const args = ['--runs', '20', '--server', 'server.js', ...clicking('b', 'i').args];
  const { outcomes } = await explore(t, page, { name: 'page.html', files, args });
  const swapped = outcomes.find(({ stdout }) => stdout === 'i\nb\n');
  assert.match(swapped.schedule, /^g1-r[^-]+$/);
});

test('nobody clicks early on what is missing, hidden or disabled', async (t) => {
  for (const [markup, change] of [
    ['', `document.body.innerHTML = '<button></button>'`],
    ['<button hidden></button>', 'button.hidden = false'],
    ['<button disabled></button>', 'button.disabled = false'],
  ]) {
    const page = `<body onclick="console.log('click')">${markup}<script>
      const button = document.querySelector('button');
      setTimeout(() => { ${change} }, 100);</script>`;
    assert.deepEqual((await explore(t, page, clicking('button'))).printed, ['click']);
  }
});

test('a user whose early click was ignored stops, and that is no failure', async (t) => {
  const page = `<button></button><script>setTimeout(() => {
    document.querySelector('button').onclick = () => {
      document.body.innerHTML = '<p>done</p>';
      console.log('opened');
    };
  }, 100)</script>`;
  const { code, outcomes } = await explore(t, page, clicking('button', 'p'));
  assert.equal(code, 0);
  assert.match(outcomes[1].stderr, /no element matches 'p' in this order, so the user stops/);
});
