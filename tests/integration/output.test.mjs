// Standard output and error, with readers that are slow, gone or full.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gyre, gyrePath, scratchFolder, startGyre } from '../support/gyre.mjs';

function redirect(script, tail) {
  return promisify(execFile)('sh', ['-c', `"$0" -e "$1" ${tail}`, gyrePath, script]);
}

for (const [ending, script] of Object.entries({
  'process.exit': "for (let i = 0; i < 500; i++) console.log('x'.repeat(999)); process.exit()",
  'an uncaught error': "process.stdout.write('x'.repeat(5e5)); throw new Error()",
  'the exit event': "process.on('exit', () => process.stdout.write(Buffer.alloc(5e5)))",
  'a worker': "new worker_threads.Worker('console.log(`x`.repeat(499999))', { eval: true })",
})) {
  test(`a slow reader gets all the output, up to ${ending}`, async () => {
    assert.equal(Number((await redirect(script, '| (sleep 0.2; wc -c)')).stdout), 500_000);
  });
}

/** Runs `script` with an output that nobody reads any more. */
async function withClosedPipe(script, args = []) {
  const child = startGyre([...args, '-e', script]);
  child.stdout.destroy();
  return child.result;
}

for (const script of [
  "setInterval(() => console.log('line'))",
  'setInterval(() => console.log({}))',
  "setInterval(() => process.stdout.write('line\\n'))",
  "new stream.Readable({ read() { setImmediate(() => this.push('line\\n')) } }).pipe(process.stdout)",
]) {
  test(`a closed pipe is an uncaught error of ${script}`, async () => {
    const { code, stderr } = await withClosedPipe(script);
    assert.equal(code, 1);
    assert.match(stderr, /Error: write EPIPE/);
  });
}

test('a program that logs to a closed pipe finishes its work', async () => {
  const script = "for (let n = 0; n < 2e4; n++) console.log('x'.repeat(99)); console.error('done')";
  const { code, stderr } = await withClosedPipe(script);
  assert.deepEqual([code, stderr], [0, 'done\n']);
});

test('a failing test suite fails with a closed pipe too', async () => {
  const script = `const { test } = require('node:test');
    test('x'.repeat(5e5), () => {});
    test('fails', () => new Promise((_, fail) => setTimeout(fail, 5)));`;
  assert.equal((await withClosedPipe(script)).code, 1);
});

test('a closed pipe ends a page, as a failure', async () => {
  assert.equal((await withClosedPipe("for (;;) console.log('x')", ['--host', 'browser'])).code, 1);
});

test('a program that listens for errors hears of a closed pipe, and goes on', async () => {
  const script = `const writing = setInterval(() => process.stdout.write('line\\n'));
    process.stdout.on('error', ({ code }) => { clearInterval(writing); console.error(code); });`;
  assert.equal((await redirect(script, '| head -n 1')).stderr, 'EPIPE\n');
});

test('the two streams keep their order in one pipe', async () => {
  const script = `for (const n of [1, 5]) {
    console.log(n); console.error(n + 1);
    process.stdout.write(n + 2 + '\\n'); process.stderr.write(n + 3 + '\\n');
  }`;
  assert.equal((await redirect(script, '2>&1')).stdout, '1\n2\n3\n4\n5\n6\n7\n8\n');
});

test('a program runs with its standard descriptors closed', async () => {
  const script = "console.log('lost'); setTimeout(() => process.exit(5), 1)";
  assert.equal((await redirect(script, '<&- >&- 2>&-; echo $?')).stdout, '5\n');
});

test('a full disk is an error of the stream', async () => {
  const script = "process.stdout.on('error', (e) => console.error(e.code, e.syscall)).write('a')";
  assert.equal((await redirect(script, '> /dev/full')).stderr, 'ENOSPC write\n');
  const direct = "try { fs.writeSync(1, 'a') } catch (e) { console.error(e.code, e.syscall) }";
  assert.equal((await redirect(direct, '> /dev/full')).stderr, 'ENOSPC write\n');
});

test('a lone surrogate is written as U+FFFD, wherever it goes', async (t) => {
  const script = String.raw`
    const text = 'a\ud800\ud7ff';
    fs.writeFileSync('file', text);
    const { stdout } = child_process.spawnSync(process.execPath, ['-e', 'process.stdout.write("a\\ud800\\ud7ff")']);
    const server = net.createServer((socket) => socket.end(text)).listen('socket');
    net.connect('socket').on('data', (sent) => {
      for (const bytes of [fs.readFileSync('file'), stdout, sent, Buffer.from(text)]) console.log(bytes.toString('hex'));
      console.log(text.isWellFormed());
      server.close();
    });`;
  const { stdout } = await gyre(['-e', script], { cwd: scratchFolder(t) });
  assert.equal(stdout, `${'61efbfbded9fbf\n'.repeat(4)}false\n`);
});
