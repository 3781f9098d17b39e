// The files that `gyre trace` writes, also when the run or the disk goes wrong.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gyre, gyrePath, runScript, scratchFolder, startGyre } from '../support/gyre.mjs';
import { printed, traceScript } from '../support/trace.mjs';

const TEA = `setTimeout(() => console.log('pour'), 100);
async function brew(drink) {
  await drink;
  console.error('ready');
}
brew('tea');
`;
const ENDLESS_CHAIN = '(function again() { Promise.resolve().then(again); })();';

const trace = (text, ...args) => runScript(text, { args: ['trace', '--virtual-time', ...args] });
const count = (events, wanted) => events.filter(({ type }) => type === wanted).length;

function assertWhole(events) {
  assert.ok(count(events, 'push') > 0);
  assert.equal(count(events, 'pop'), count(events, 'push'));
  assert.equal(count(events, 'end'), count(events, 'start'));
}

describe('formats', { concurrency: 2 }, () => {
  test('text tells the story', async () => {
    const { stdout, stderr } = await trace(TEA);
    const story = stdout.replace(/^ *\d+\.\d\d {2}|^ {11}/gm, '').replace(/ {3,}/g, '   ');
    assert.equal(stderr, '');
    assert.equal(
      story,
      `main.js on node, in virtual time
Times are in ms.   → enters the stack   ← leaves it   > prints

── main script: it runs to its end before any callback
run script #1
│ → (script)   main.js:1
│ │ setTimeout starts a timer of 100 ms   main.js:1
│ │ → brew  drink = 'tea'   main.js:2
│ │ ← brew awaits   main.js:3
│ │ await #2 joins the microtask queue   main.js:3
│ ← (script)

── microtasks: the stack is empty, so all run before the loop goes on
run await #2   from main.js:3
│ → brew resumes   main.js:3
│ │ ! ready
│ ← brew

nothing to do: the loop waits for 100 ms

── timers phase: timers that are due
setTimeout #3 joins the timers queue   from main.js:1
run setTimeout #3   from main.js:1
│ → (setTimeout callback)   main.js:1
│ │ > pour
│ ← (setTimeout callback)

The program ended with exit code 0.
`,
    );
  });

  test('text has colour only on a terminal, and not with NO_COLOR', async (t) => {
    const cwd = scratchFolder(t, { 'main.js': `console.log('\\x1b[2J')` });
    const hasColour = async (command, NO_COLOR) => {
      const env = { NO_COLOR, GYRE: gyrePath };
      const args = ['--quiet', '--return', '--command', `"$GYRE" ${command}`, '/dev/null'];
      const { stdout } = await gyre(args, { cwd, env, program: 'script' });
      assert.ok(stdout.includes('> \\x1b[2J'), stdout);
      return stdout.includes('\x1b');
    };
    assert.equal(await hasColour('trace main.js', ''), true);
    assert.equal(await hasColour('trace main.js', '1'), false);
    assert.equal(await hasColour('trace main.js | cat', ''), false);
  });

  test('json is versioned, and its times never go back', async () => {
    const { events, ...head } = JSON.parse((await trace(TEA, '--format', 'json')).stdout);
    assert.deepEqual(head, {
      ...{ version: 1, host: 'node', program: 'main.js', virtualTime: true },
      ...{ ending: 'finished', exitCode: 0 },
    });
    const times = events.map(({ time }) => time);
    assert.deepEqual(
      times,
      [...times].sort((a, b) => a - b),
    );
    assert.equal(events.find(({ type }) => type === 'source').text, TEA);
  });

  test('chrome has nested slices, and an arrow from each cause', async () => {
    const { traceEvents } = JSON.parse((await trace(TEA, '--format', 'chrome')).stdout);
    const open = [];
    const slices = [];
    for (const { ph, ts, name } of traceEvents) {
      if (ph === 'B') open.push({ name, from: ts });
      if (ph === 'E') slices.push({ ...open.pop(), to: ts });
    }
    assert.deepEqual(open, []);
    const sliceAt = ({ ts }) => slices.find(({ from, to }) => from <= ts && ts <= to).name;
    const arrows = traceEvents
      .filter(({ ph }) => ph === 's')
      .map((start) => [start, traceEvents.find(({ ph, id }) => ph === 'f' && id === start.id)]);
    assert.deepEqual(
      arrows.map((ends) => ends.map(sliceAt)),
      [
        ['brew', 'await'],
        ['(script)', 'setTimeout'],
      ],
    );
  });

  test('html holds the trace, whatever the program contains', async (t) => {
    const text = `console.log('</script><!--'); process.stdout.write(Buffer.from([0xff, 0]));`;
    const cwd = scratchFolder(t, { 'main.js': text });
    assert.equal((await gyre(['trace', '-o', 'run.html', 'main.js'], { cwd })).code, 0);
    const page = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(`${cwd}/run.html`));
    const { events } = JSON.parse(/\{"version":1,[^]*?(?=<\/script)/.exec(page)[0]);
    assert.deepEqual(
      events.filter((event) => event.text).map((event) => event.text),
      [text, '</script><!--\n', '\ufffd\0'],
    );
  });

  test('each format replays a schedule, and marks its delay', async () => {
    const text = `require('fs').stat('/', () => process.exit(0));\nsetTimeout(() => process.exit(9), 50);`;
    const search = await runScript(text, { args: ['explore', '--json', '--jobs', '1'] });
    const { schedule } = JSON.parse(search.stdout).outcomes.find(({ exit }) => exit === 9);
    const delay = /"type":"delay".*"label":"(fs\.stat|the thread stalled)"/;
    for (const [format, mark] of Object.entries({
      text: /◆ the schedule .* (fs\.stat|the thread stalled)/,
      json: delay,
      html: delay,
      chrome: /"cat":"delay","name":"(fs\.stat|the thread stalled)"/,
    })) {
      const { stdout, code } = await trace(text, '--schedule', schedule, '--format', format);
      assert.equal(code, 9);
      assert.match(stdout, mark);
    }
  });

  test('wrong usage exits 2, and spares the program', async () => {
    for (const args of [
      ['--format', 'xml'],
      ['--max-events', '0'],
      ['-o', 'main.js'],
    ]) {
      const { code, stderr } = await trace(TEA, ...args);
      assert.equal(code, 2);
      assert.ok(stderr.includes(args[0]), stderr);
    }
  });
});

describe('a run that is cut short leaves a whole trace', { concurrency: 2 }, () => {
  for (const [what, text] of Object.entries({
    microtasks: ENDLESS_CHAIN,
    ticks: '(function again() { process.nextTick(again); })();',
    'calls that catch everything': 'for (const f = () => {}; ; ) try { f(); } catch {}',
    'calls in a worker': `new (require('worker_threads').Worker)('for (;;) Object();', { eval: true });`,
  })) {
    test(`--max-events, in endless ${what}`, async (t) => {
      const { events, ending, stderr, code } = await traceScript(t, text, {
        args: ['--max-events', '500'],
      });
      assert.deepEqual([ending, code], ['max-events', 1]);
      assert.match(stderr, /^gyre: the program was stopped: .* 500 events/);
      assert.ok(events.length >= 500 && events.length < 510, `${events.length} events`);
      assertWhole(events);
    });
  }

  for (const [what, text] of Object.entries({
    waits: `setInterval(() => {}, 1e6); console.log('ready');`,
    spins: `console.log('ready'); for (;;);`,
    'no longer listens for it': `process.on('SIGINT', Object).off('SIGINT', Object);
      setInterval(() => {}, 1e6); console.log('ready');`,
  })) {
    test(`Ctrl-C, in a program that ${what}`, async (t) => {
      const cwd = scratchFolder(t, { 'main.js': text });
      const child = startGyre(['trace', '-o', 'trace.json', 'main.js'], { cwd });
      await printed(child, 'ready');
      child.kill('SIGINT');
      child.kill('SIGINT');
      const { code, stderr } = await child.result;
      assert.match(stderr, /^gyre: interrupted/m);
      const { events, ending } = JSON.parse(readFileSync(join(cwd, 'trace.json'), 'utf8'));
      assert.deepEqual([ending, code], ['interrupted', 130]);
      assertWhole(events);
    });
  }
});

describe('a trace that fails leaves the earlier file alone', { concurrency: 2 }, () => {
  function folderWithEarlierTrace(t, text) {
    const cwd = scratchFolder(t, { 'main.js': text, 'trace.json': 'earlier' });
    const assertUntouched = () => {
      assert.deepEqual(readdirSync(cwd), ['main.js', 'trace.json']);
      assert.equal(readFileSync(join(cwd, 'trace.json'), 'utf8'), 'earlier');
    };
    return { cwd, assertUntouched };
  }

  test('when there is no more room', async (t) => {
    const { cwd, assertUntouched } = folderWithEarlierTrace(t, ENDLESS_CHAIN);
    const limited = 'ulimit -f 200; exec "$0" trace -o trace.json main.js';
    const { code, stderr } = await gyre(['-c', limited, gyrePath], { cwd, program: 'sh' });
    assert.equal(stderr, 'gyre: trace.json: cannot write the trace: File too large\n');
    assert.equal(code, 1);
    assertUntouched();
  });

  test('when the process is killed', async (t) => {
    const { cwd, assertUntouched } = folderWithEarlierTrace(t, `process.kill(process.pid, 9)`);
    const { signal } = await gyre(['trace', '-o', 'trace.json', 'main.js'], { cwd });
    assert.equal(signal, 'SIGKILL');
    assertUntouched();
  });

  test('when the program does not exist', async (t) => {
    const { cwd, assertUntouched } = folderWithEarlierTrace(t, '');
    const { code, stderr } = await gyre(['trace', '-o', 'trace.json', 'missing.js'], { cwd });
    assert.equal(stderr, 'gyre: cannot read missing.js: No such file or directory\n');
    assert.equal(code, 1);
    assertUntouched();
  });

  for (const [path, reason] of Object.entries({
    '/dev/full': 'No space left on device',
    'missing/trace.json': 'No such file or directory',
  })) {
    test(`and names the cause: ${reason}`, async () => {
      assert.deepEqual(await trace(TEA, '-o', path), {
        stdout: '',
        stderr: `gyre: ${path}: cannot write the trace: ${reason}\n`,
        code: 1,
        signal: null,
      });
    });
  }
});
