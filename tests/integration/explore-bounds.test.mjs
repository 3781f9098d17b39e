// Programs that fail on Node in ways that a search could miss, and must not then call complete.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { explore } from '../support/explore.mjs';

const FAILING = {
  'a buffer that is changed while a write holds it': `const buffer = Buffer.from('aaaa');
    fs.write(fs.openSync('a', 'w'), buffer, () => fs.readFileSync('a', 'utf8') === 'aaaa' || fail());
    buffer.fill('b');`,
  'the same in writeFile': `const buffer = Buffer.from('aaaa');
    fs.promises.writeFile('a', buffer).then(() => fs.readFileSync('a', 'utf8') === 'aaaa' || fail());
    buffer.fill('b');`,
  'the same in writev': `const buffer = Buffer.from('aa');
    fs.writev(fs.openSync('a', 'w'), [buffer, buffer], () => fs.readFileSync('a', 'utf8') === 'aaaa' || fail());
    buffer.fill('b');`,
  'the same in zlib': `const zlib = require('zlib'), buffer = Buffer.from('aaaa');
    zlib.gzip(buffer, (error, packed) => String(zlib.gunzipSync(packed)) === 'aaaa' || fail());
    buffer.fill('b');`,
  'two reads into one buffer': `fs.writeFileSync('a', 'ab');
    const fd = fs.openSync('a'), buffer = Buffer.alloc(1);
    fs.read(fd, buffer, 0, 1, 0, () => String(buffer) === 'a' || fail());
    setTimeout(() => fs.read(fd, buffer, 0, 1, 1, () => {}), 5);`,
  'one file behind a symbolic link': `fs.mkdirSync('real'); fs.symlinkSync('real', 'link');
    fs.mkdir('real/a', () => {});
    fs.stat('link/a', (error) => error && fail());`,
  'one file with two names': `fs.writeFileSync('a', ''); fs.linkSync('a', 'b');
    fs.chmod('a', 0o600, () => {});
    fs.stat('b', (error, { mode }) => (mode & 0o777) === 0o600 || fail());`,
  'a module that is removed as it loads': `fs.writeFileSync('m.js', '');
    fs.unlink('m.js', () => {});
    require('./m.js');`,
  'a second that ends between two reads of the date': `const second = () => Math.floor(Date.now() / 1000);
    const issued = second();
    setTimeout(() => second() === issued || fail(), 2);`,
};

for (const [name, text] of Object.entries(FAILING)) {
  test(`it finds ${name}`, async (t) => {
    const found = await explore(t, `const fs = require('fs');\n${text}`, { args: ['--bail'] });
    assert.deepEqual([found.outcomes[0].exit, found.code], [0, 1]);
    assert.equal((await found.replay(found.failure)).code, 1);
  });
}

test('a buffer that is left alone adds no order', async (t) => {
  const write = (data) =>
    explore(t, `const fs = require('fs'); fs.write(fs.openSync('a', 'w'), ${data}, () => {});`);
  const [bytes, text] = [await write(`Buffer.from('a')`), await write(`'a'`)];
  assert.deepEqual([bytes.complete, bytes.runs], [true, text.runs]);
});

test('an operation is done during a sleep, unless the sleep is shorter than --max-delay', async (t) => {
  const afterSleep = (ms) =>
    explore(
      t,
      `const fs = require('fs'); fs.mkdir('a', () => {});
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});
       console.log(fs.existsSync('a'));`,
    );
  const [short, long] = [await afterSleep(100), await afterSleep(600)];
  assert.deepEqual([short.outcomes[0].stdout, short.printed], ['true\n', ['false', 'true']]);
  assert.deepEqual(long.printed, ['true']);
});

test('what is not varied denies completeness', async (t) => {
  for (const [text, note] of [
    [`require('crypto').randomInt(10)`, /random values from `crypto`/],
    [`crypto.randomUUID()`, /random values from `crypto`/],
    [
      `new (require('worker_threads').MessageChannel)().port1.postMessage(new SharedArrayBuffer(4))`,
      /memory that threads share/,
    ],
  ]) {
    const { code, complete, notes } = await explore(t, text);
    assert.deepEqual([code, complete], [0, false]);
    assert.match(notes[0], note);
  }
});

/** A real service in this process, which answers each request with what `answer` gives. */
async function serve(t, answer) {
  const server = createServer((socket) => {
    socket.on('error', () => {}).on('data', () => socket.end(answer()));
  });
  t.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `const socket = require('net').connect(${server.address().port}, '127.0.0.1');
    socket.write('?');\n`;
}

test("a token says that a real service's answers take no virtual time", async (t) => {
  const found = await explore(t, `${await serve(t, () => 'yes')}socket.pipe(process.stdout)`, {
    args: ['--runs', '1'],
  });
  assert.equal(found.outcomes[0].schedule, 'g1-p');
  assert.equal((await found.replay(found.outcomes[0])).stdout, 'yes');
});

test('a token that does not always reproduce says how often it does', async (t) => {
  let requests = 0;
  const ask = await serve(t, () => (++requests % 3 ? 'fail' : 'pass'));
  const found = await explore(
    t,
    `${ask}let isReady = false;
     socket.on('data', (answer) => {
       require('fs').stat('.', () => (isReady = true));
       setTimeout(() => (process.exitCode = +(!isReady && String(answer) === 'fail')), 20);
     });`,
    { args: ['--bail', '--jobs', '1'] },
  );
  const { replays, reproduced, schedule } = found.failure;
  assert.ok(replays === 10 && reproduced < 10, `${reproduced} of ${replays}`);
  assert.match(schedule, /^g1-o\d-/);
  assert.match((await found.replay(found.failure)).stderr, /came in about \d replays of 10/);
});
