// What recorded cases cannot show: standard input, terminals, the system's limits and memory.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, truncateSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { gyre, gyrePath, scratchFolder } from '../support/gyre.mjs';

const output = async (code, options) => (await gyre(['-e', code], options)).stdout;

/** Runs a shell command in which "$0" is gyre and "$1" is the code. */
async function shell(command, code, options) {
  return (await promisify(execFile)('sh', ['-c', command, gyrePath, code], options)).stdout;
}

const PRINT_LINES = `
  const lines = require('readline').createInterface({ input: process.stdin });
  lines.on('line', (line) => console.log('<' + line + '>')).on('close', () => console.log('close'));`;

test('standard input may be a pipe, a file or nothing', async (t) => {
  const text = 'één\r\ntwo';
  const cwd = scratchFolder(t, { input: text });
  const expected = '<één>\n<two>\nclose\n';
  assert.equal(await output(PRINT_LINES, { input: text }), expected);
  assert.equal(await shell('"$0" -e "$1" < input', PRINT_LINES, { cwd }), expected);
  assert.equal(await shell('"$0" -e "$1" < /dev/null', PRINT_LINES), 'close\n');
  assert.equal(
    await output(`console.log(require('fs').readFileSync(0, 'utf8'))`, { input: 'x' }),
    'x\n',
  );
});

test('a paused standard input that is still open lets the program end', async () => {
  const code = `process.stdin.resume(); setTimeout(() => console.log(process.stdin.pause().fd), 1)`;
  assert.equal(await shell('exec "$0" -e "$1"', code), '0\n');
});

test('a read that waits for a pipe does not stop virtual time', async (t) => {
  const code = `
    const fs = require('fs');
    fs.readFile('pipe', 'utf8', (error, text) => console.log(text));
    setTimeout(() => fs.writeFile('pipe', 'through', () => {}), 1);`;
  const command = 'mkfifo pipe && "$0" --virtual-time -e "$1"';
  assert.equal(await shell(command, code, { cwd: scratchFolder(t, {}) }), 'through\n');
});

test('running out of descriptors is EMFILE, and closing one helps', async () => {
  const code = `
    const fs = require('fs');
    let last;
    fs.stat('/', () => {
      try { for (;;) last = fs.openSync('/dev/null'); } catch (error) { console.log(error.code); }
      fs.readFile('/dev/null', (error) => {
        console.log(error.code, error.syscall);
        fs.closeSync(last);
        fs.readFile('/dev/null', (error) => console.log(error));
      });
    });`;
  assert.equal(await shell('ulimit -n 64 && "$0" -e "$1"', code), 'EMFILE\nEMFILE open\nnull\n');
});

test('a full disk is ENOSPC', { skip: !existsSync('/dev/full') }, async () => {
  const code = `
    const fs = require('fs');
    fs.writeFile('/dev/full', 'x', (error) => {
      console.log(error.message);
      fs.createWriteStream('/dev/full').on('error', (error) => console.log(error.code)).end('x');
    });`;
  assert.equal(await output(code), 'ENOSPC: no space left on device, write\nENOSPC\n');
});

test('a file too large for a buffer is refused before it is read', async (t) => {
  const cwd = scratchFolder(t, { huge: '' });
  truncateSync(path.join(cwd, 'huge'), 2 ** 31);
  const code = `require('fs').readFile('huge', (error) => console.log(error.name, error.code))`;
  assert.equal(await output(code, { cwd }), 'RangeError ERR_FS_FILE_TOO_LARGE\n');
});

test('piping to a slow reader holds only a few chunks', async () => {
  const code = `
    const source = require('fs').createReadStream('/dev/zero', { end: 2 ** 25 - 1 });
    let written = 0;
    let mostHeld = 0;
    const write = (chunk, encoding, done) => {
      mostHeld = Math.max(mostHeld, source.bytesRead - written);
      written += chunk.length;
      setTimeout(done, 1000);
    };
    source.pipe(new (require('stream').Writable)({ write }));
    process.on('exit', () => console.log(written, mostHeld <= 2 ** 18));`;
  assert.equal((await gyre(['--virtual-time', '-e', code])).stdout, `${2 ** 25} true\n`);
});

test('a program may exit with files open and operations in progress', async () => {
  const code = `
    const fs = require('fs');
    fs.openSync('/dev/null');
    fs.watch('.');
    for (let i = 0; i < 50; i++) {
      fs.open('/dev/null', () => {});
      fs.readdir('/', () => {});
      require('zlib').gzip('x'.repeat(1e4), () => {});
    }
    process.exit(7);`;
  for (const options of [[], ['--virtual-time']]) {
    const { code: status, stderr } = await gyre([...options, '-e', code]);
    assert.deepEqual({ status, stderr }, { status: 7, stderr: '' });
  }
});

test('watchFile and a recursive watch see changes', async (t) => {
  const code = `
    const fs = require('fs');
    fs.watchFile('a/file', (now, before) => {
      console.log(before.size, now.size);
      fs.unwatchFile('a/file');
    });
    const watcher = fs.watch('.', { recursive: true }, (event, name) => {
      console.log(event, name);
      watcher.close();
    });
    setTimeout(() => fs.appendFileSync('a/file', 'bc'), 1000);`;
  const cwd = scratchFolder(t, { 'a/file': 'a' });
  assert.equal(
    (await gyre(['--virtual-time', '-e', code], { cwd })).stdout,
    'change a/file\n1 3\n',
  );
});

test('a name that is not UTF-8 can be listed as bytes and removed', async (t) => {
  const code = `
    const fs = require('fs');
    fs.mkdirSync('a');
    fs.writeFileSync(Buffer.from('a/caf\\xe9', 'latin1'), '');
    console.log(fs.readdirSync('a', 'latin1')[0]);
    fs.rmSync('a', { recursive: true });
    console.log(fs.existsSync('a'));`;
  assert.equal(await output(code, { cwd: scratchFolder(t, {}) }), 'café\nfalse\n');
});

test('rm stays in the folder that a path through a link really names', async (t) => {
  const code = `
    const fs = require('fs');
    fs.symlinkSync('far/inner', 'link');
    fs.rmSync('link/../target', { recursive: true });
    console.log(fs.existsSync('far/target'), fs.existsSync('target/file'));`;
  const cwd = scratchFolder(t, { 'far/inner/file': '', 'far/target/file': '', 'target/file': '' });
  assert.equal(await output(code, { cwd }), 'false true\n');
});

test('Node can read what gyre compresses', async () => {
  const packed = await output(`console.log(require('zlib').gzipSync('héllo').toString('base64'))`);
  assert.equal(`${gunzipSync(Buffer.from(packed, 'base64'))}`, 'héllo');
});

test("zlib's classes can be inherited from, and called, without new", async () => {
  const text = await output(`
    const { Gzip, Gunzip } = require('zlib');
    function Packer() { Gzip.call(this); }
    require('util').inherits(Packer, Gzip);
    new Packer().end('round trip').pipe(Gunzip()).on('data', (data) => console.log(String(data)));`);
  assert.equal(text.trim(), 'round trip');
});

test('os says what Node says', async () => {
  const facts = (os) => [
    ...['arch', 'endianness', 'homedir', 'hostname', 'machine', 'platform'].map((name) =>
      os[name](),
    ),
    ...['release', 'tmpdir', 'type', 'userInfo', 'version'].map((name) => os[name]()),
    os.networkInterfaces().lo,
    os.cpus().length,
    os.constants.signals,
  ];
  const said = await output(`console.log(JSON.stringify((${facts})(require('os'))))`);
  assert.deepEqual(JSON.parse(said), JSON.parse(JSON.stringify(facts(os))));
});

test('path says what Node says, in both flavours', async () => {
  const answers = (path) =>
    [path.posix, path.win32].flatMap((flavour) =>
      [
        '',
        '.',
        '/',
        'a/b/../c.txt',
        '/a//b/',
        '.hidden',
        'C:\\a\\..\\b.tar.gz',
        '\\\\host\\share\\x',
      ].map((name) => [
        ...['normalize', 'dirname', 'basename', 'extname', 'isAbsolute', 'parse'].map((method) =>
          flavour[method](name),
        ),
        flavour.join(name, '..', 'z'),
        flavour.relative('C:/a/b', flavour.resolve('C:/root', name)),
      ]),
    );
  const said = await output(`console.log(JSON.stringify((${answers})(require('path'))))`);
  assert.deepEqual(JSON.parse(said), answers(path));
});

test('a recursive watch reports what a new folder holds already', async (t) => {
  const script = `
    const watcher = fs.watch('.', { recursive: true }, (type, name) => {
      console.log(type, name);
      if (name.endsWith('file')) watcher.close();
    });
    fs.mkdirSync('new');
    fs.writeFileSync('new/file', '');`;
  const { stdout } = await gyre(['-e', script], { cwd: scratchFolder(t) });
  assert.equal(stdout, 'rename new\nrename new/file\n');
});

test('an abort fails a write from a series even if that has no more pieces', async (t) => {
  const script = `
    const controller = new AbortController();
    const series = { *[Symbol.iterator]() { controller.abort(); } };
    fs.promises.writeFile('file', series, controller).catch((error) => console.log(error.name));`;
  assert.equal((await gyre(['-e', script], { cwd: scratchFolder(t) })).stdout, 'AbortError\n');
});

test('what Node 24 deprecates and Node 26 has dropped works, with a warning', async (t) => {
  const cwd = scratchFolder(t, { 'tree/inner/file': '', file: '' });
  const code = `const fs = require('fs');
    process.on('warning', ({ code }) => console.log(code));
    fs.rmdirSync('tree', { recursive: true });
    for (const path of ['file', 'tree'])
      try { fs.rmdirSync(path, { recursive: true }) } catch (error) { console.log(error.code) }
    console.log(fs.R_OK, fs.W_OK, fs.Stats(0, fs.constants.S_IFREG).isFile());
    fs.createReadStream('file').open();`;
  const warnings = 'DEP0147\nDEP0176\nDEP0180\nDEP0135\n';
  assert.equal(await output(code, { cwd }), `ENOTDIR\nENOENT\n4 2 true\n${warnings}`);
});

test('a collected FileHandle closes its file, but not a later one with its number', async () => {
  const code = `const fs = require('fs');
    process.on('warning', ({ name, code }) => console.log(code ?? name));
    const open = async () => (await fs.promises.open('.')).fd;
    const isOpen = (fd) => { try { return fs.fstatSync(fd).isDirectory() } catch { return false } };
    (async () => {
      const reused = await open();
      fs.closeSync(reused);
      console.log(fs.openSync('.') === reused);
      const abandoned = await open();
      for (; isOpen(abandoned); gc()) await new Promise((resolve) => setImmediate(resolve));
      console.log(isOpen(reused));
    })();`;
  const { stdout } = await gyre(['--expose-gc', '-e', code]);
  assert.equal(stdout, 'true\nWarning\nDEP0137\ntrue\n');
});

test('cp refuses to follow a link into the folder that it is copying', async (t) => {
  const cwd = scratchFolder(t, { 'from/tree/inner/file': '', 'to/file': '' });
  const code = `fs.symlinkSync('../from/tree/inner', 'to/tree');
    fs.cp('from', 'to', { recursive: true, dereference: true }, (error) => console.log(error.code));`;
  assert.equal(await output(code, { cwd }), 'ERR_FS_CP_EINVAL\n');
});

test('a priority holds for the process and for its children', async () => {
  const code = `os.setPriority(19);
    console.log(os.getPriority(), os.getPriority(process.pid), +child_process.execSync('nice'));
    try { os.getPriority(-1) } catch (error) { console.log(error.code, error.info.code) }`;
  assert.equal(await output(code), '19 19 19\nERR_SYSTEM_ERROR ESRCH\n');
});
