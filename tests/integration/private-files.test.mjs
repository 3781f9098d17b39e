// Under explore, compare and --schedule, a run changes only its own view of the files.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, readFileSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { UNHURRIED, explore } from '../support/explore.mjs';
import { gyre, gyrePath, scratchFolder, startGyre } from '../support/gyre.mjs';

const USUAL_ORDER = ['--schedule', 'g1'];
const PRELUDE = `const fs = require('fs'), { execSync, spawn } = require('child_process');
const tmp = require('os').tmpdir();\n`;
/** Gives a search several runs that print the same. */
const SEVERAL_RUNS = `for (let i = 0; i < 3; i++) fs.stat('.', () => {});\n`;

function snapshot(folder) {
  return readdirSync(folder).map((name) => {
    const path = join(folder, name);
    const file = lstatSync(path);
    const inside = file.isDirectory() ? snapshot(path) : readFileSync(path, 'utf8');
    return [name, file.mode, file.nlink, file.mtimeMs, file.ctimeMs, inside];
  });
}

/** A project and a temporary folder of its own. `run` checks that it changes neither. */
function project(t, text, files = {}) {
  const cwd = scratchFolder(t, { ...files, 'main.js': PRELUDE + text });
  const tmp = scratchFolder(t);
  const options = { cwd, env: { TMPDIR: tmp } };
  const run = async (...args) => {
    const before = snapshot(cwd);
    const result = await gyre([...args, 'main.js'], options);
    assert.deepEqual([snapshot(cwd), readdirSync(tmp)], [before, []]);
    return result;
  };
  const search = async (...args) =>
    JSON.parse((await run('explore', '--json', ...UNHURRIED, '--runs', '12', ...args)).stdout);
  return { cwd, tmp, options, run, search };
}

/** The view must print what the disk does. Gives that. */
async function sameAsOnDisk(t, text, files) {
  const { run, options } = project(t, text, files);
  const inView = await run(...USUAL_ORDER);
  const onDisk = await gyre(['--virtual-time', 'main.js'], options);
  assert.deepEqual([onDisk.stderr, onDisk.code], ['', 0]);
  assert.deepEqual(inView, onDisk);
  return inView.stdout;
}

test('every run appends to the same file, and none to the disk', async (t) => {
  const text = `fs.appendFile('ledger.txt', 'a\\n', () => {});
    fs.appendFile('ledger.txt', 'b\\n', () => {});
    process.on('exit', () => console.log(fs.readFileSync('ledger.txt', 'utf8').length));`;
  const { outcomes, runs } = await project(t, text, { 'ledger.txt': 'old\n' }).search('--strict');
  assert.ok(runs > 1);
  assert.deepEqual(
    outcomes.map(({ stdout }) => stdout),
    ['8\n'],
  );
});

test('a key made of seeded numbers never reaches the disk', async (t) => {
  const text = `fs.writeFileSync('secret.key', require('crypto').randomBytes(16).toString('hex'));`;
  const { run, options } = project(t, text);
  for (const command of [['explore'], ['compare'], USUAL_ORDER]) await run(...command);
  const realKey = async () => {
    await gyre(['--virtual-time', 'main.js'], options);
    return readFileSync(join(options.cwd, 'secret.key'), 'utf8');
  };
  assert.notEqual(await realKey(), await realKey());
});

test('a race is not hidden by the folder that the first run made', async (t) => {
  const text = `const fs = require('fs');
    fs.mkdir('out', () => {});
    fs.open('out/a.txt', 'w', (error) => { if (error) throw error; });`;
  const { failure, replay, cwd } = await explore(t, text);
  assert.match(failure.stderr, /ENOENT/);
  assert.match((await replay(failure)).stderr, /ENOENT/);
  assert.deepEqual(readdirSync(cwd), ['main.js']);
});

test('a folder with a seeded name is new in every run', async (t) => {
  const text = `const fs = require('fs');
    const folder = 'job-' + require('crypto').randomUUID();
    fs.mkdirSync(folder);
    fs.writeFile(folder + '/a', 'x', () => console.log('ok'));
    setTimeout(() => {}, 1);`;
  const { printed, runs, end } = await explore(t, text);
  assert.deepEqual([printed, runs > 1, end], [['ok'], true, 'exhausted']);
});

test('runs that part while a file is open each have their own position in it', async (t) => {
  const text = `const [from, to] = [fs.openSync('data'), fs.openSync('copy', 'w')];
    const copyByte = () => {
      const byte = Buffer.alloc(1);
      fs.writeSync(to, byte, 0, fs.readSync(from, byte));
    };
    copyByte();
    ${SEVERAL_RUNS}
    setTimeout(() => (copyByte(), console.log(fs.readFileSync('copy', 'utf8'))), 1);`;
  const { outcomes, runs } = await project(t, text, { data: 'abcdef' }).search();
  assert.deepEqual([runs > 1, outcomes.map(({ stdout }) => stdout)], [true, ['ab\n']]);
});

test('modules, streams, workers and the current folder use the view', async (t) => {
  const text = `
    fs.renameSync('lib', 'moved');
    fs.appendFileSync('moved/a.js', 'exports.b = 2;');
    fs.writeFileSync('moved/b.mjs', 'export default 3');
    fs.writeFileSync('worker.js', 'require("fs").writeFileSync("reply", "from the worker")');
    console.log(require('./moved/a.js'));
    import('./moved/b.mjs').then(async (module) => {
      await require('stream/promises').pipeline(fs.createReadStream('moved/a.js'), fs.createWriteStream('copy'));
      const worker = new (require('worker_threads').Worker)('./worker.js');
      await require('events').once(worker, 'exit');
      process.chdir('moved');
      process.umask(0o077);
      fs.writeFileSync('c', '');
      console.log(module.default, process.cwd().endsWith('/moved'), fs.statSync('c').mode.toString(8));
      console.log(fs.readFileSync('../reply', 'utf8'), fs.readFileSync('../copy', 'utf8'));
    });`;
  assert.equal(
    await sameAsOnDisk(t, text, { 'lib/a.js': 'exports.a = 1;' }),
    '{ a: 1, b: 2 }\n3 true 100600\nfrom the worker exports.a = 1;exports.b = 2;\n',
  );
});

test('watchers hear of changes in the view as they do of those on the disk', async (t) => {
  const text = `
    const log = (who) => (...event) => console.log(who, ...event);
    const watchers = [fs.watch('dir', log('folder')), fs.watch('dir/old', log('file'))];
    const steps = [
      () => fs.writeFileSync('dir/new', 'x'),
      () => fs.writeFile('dir/new', 'y', log('written')),
      () => fs.renameSync('dir/new', 'dir/newer'),
      () => fs.mkdirSync('dir/inner'),
      () => fs.chmodSync('dir/inner', 0o700),
      () => watchers.shift().close(),
      () => fs.writeFileSync('dir/old', 'y'),
      () => fs.utimesSync('dir/old', 1, 1),
      () => fs.unlinkSync('dir/old'),
      () => watchers.shift().close(),
      () => fs.watchFile('dir/newer', { interval: 1 }, (now) => console.log('size', now.size)),
      () => fs.appendFileSync('dir/newer', 'z'),
      () => fs.unwatchFile('dir/newer'),
    ];
    steps.forEach((step, i) => setTimeout(step, 10 * i));`;
  assert.match(await sameAsOnDisk(t, text, { 'dir/old': '' }), /^folder rename new\n.*size 2\n$/s);
});

test('devices, pipes and /proc are real in the view', async (t) => {
  const cwd = scratchFolder(t, {
    'main.js': `${PRELUDE}
      fs.writeFileSync('/dev/null', 'x');
      fs.writeFileSync('/dev/stdout', fs.readFileSync('/dev/stdin'));
      const fd = fs.openSync('private', 'w');
      fs.writeFileSync('/dev/fd/' + fd, 'own');
      console.log(fs.readFileSync('private', 'utf8'), fs.readSync(fs.openSync('/dev/zero'), Buffer.alloc(3)));
      console.log(parseInt(fs.readFileSync('/proc/self/stat')) === process.pid);
      fs.readFile('pipe', 'utf8', (error, text) => console.log(text));
      setTimeout(() => fs.writeFile('pipe', 'through', () => {}), 1);`,
  });
  const command = 'mkfifo pipe && echo in | "$0" --schedule g1 main.js | cat';
  const { stdout } = await promisify(execFile)('sh', ['-c', command, gyrePath], { cwd });
  assert.equal(stdout, 'in\nown 3\ntrue\nthrough\n');
  assert.ok(!existsSync(join(cwd, 'private')));
});

test('a write to a huge file copies only its own page', async (t) => {
  const text = `
    const fd = fs.openSync('huge', 'r+'), bytes = Buffer.alloc(4);
    fs.writeSync(fd, 'b', 1);
    fs.appendFileSync('huge', 'end');
    fs.readSync(fd, bytes, 0, 4, 0);
    console.log(bytes.toString(), fs.statSync('huge').size - 2 ** 40);`;
  const { cwd, options } = project(t, text, { huge: 'aaaa' });
  truncateSync(join(cwd, 'huge'), 2 ** 40);
  assert.equal((await gyre([...USUAL_ORDER, 'main.js'], options)).stdout, 'abaa 3\n');
});

test('a child shares what the run has under the temporary folder', async (t) => {
  const text = `
    const folder = fs.mkdtempSync(tmp + '/job-'), read = (path) => fs.readFileSync(path, 'utf8');
    process.chdir(folder);
    const log = fs.openSync('log', 'a');
    fs.writeSync(log, 'one ');
    fs.linkSync('log', 'same');
    fs.symlinkSync(__filename, 'program');
    fs.mkdirSync('locked', 0o500);
    execSync('printf "two "; echo made > made', { stdio: ['ignore', log, 'inherit'] });
    fs.writeSync(log, 'three');
    fs.writeFileSync(tmp + '/later', 'later');
    console.log(read('same'), read('made'), execSync('cat log ../later; ls').toString());
    execSync('echo told > ' + tmp + '/named');
    console.log(read(tmp + '/named'));

    fs.appendFileSync('program', '// through a link that leads out');
    fs.renameSync('made', __dirname + '/kept');
    fs.renameSync(__dirname + '/data', 'data');
    console.log(read(__dirname + '/kept'), read('data'), fs.readdirSync(__dirname), fs.readdirSync(tmp).length);`;
  assert.match(
    await sameAsOnDisk(t, text, { data: 'data' }),
    /^one two three made\n one two threelater/,
  );
});

test('a watcher hears of what a child does under the temporary folder', async (t) => {
  const text = `
    const folder = fs.mkdtempSync(tmp + '/job-');
    const watcher = fs.watch(folder, (type, name) => { console.log(type, name); watcher.close(); });
    spawn('mkdir', [folder + '/made']);`;
  assert.equal(await sameAsOnDisk(t, text), 'rename made\n');
});

test('parallel runs that use one name under the temporary folder do not meet', async (t) => {
  const text = `${SEVERAL_RUNS} setImmediate(() => {
    console.log(fs.readdirSync(tmp));
    fs.mkdirSync(tmp + '/fixed');
    execSync('echo line >> ' + tmp + '/fixed/log');
    console.log(fs.readFileSync(tmp + '/fixed/log', 'utf8'));
  });`;
  const { outcomes, runs } = await project(t, text).search('--jobs', '4');
  assert.ok(runs > 4);
  assert.deepEqual(
    outcomes.map(({ stdout }) => stdout),
    ['[]\nline\n\n'],
  );
});

test('what a run gave to a child is removed however the run ends', async (t) => {
  const share = `fs.writeFileSync(fs.mkdtempSync(tmp + '/job-') + '/a', ''); execSync('true');`;
  const crash = project(
    t,
    `${SEVERAL_RUNS} setImmediate(() => { ${share} process.kill(process.pid, 'SIGKILL'); });`,
  );
  assert.equal((await crash.run(...USUAL_ORDER)).signal, 'SIGKILL');
  assert.ok((await crash.search()).runs > 1);

  for (const command of [USUAL_ORDER, ['explore', ...UNHURRIED]]) {
    const { cwd, tmp, options } = project(
      t,
      `${share} execSync('echo > ready; exec sleep 100 >&- 2>&-', { stdio: 'ignore' });`,
    );
    await promisify(execFile)('mkfifo', [join(cwd, 'ready')]);
    const running = startGyre([...command, 'main.js'], { ...options, detached: true });
    await once(execFile('cat', [join(cwd, 'ready')]), 'exit');
    assert.equal(readdirSync(tmp).length, 1);
    process.kill(-running.pid, 'SIGINT');
    await running.result;
    assert.deepEqual(readdirSync(tmp), []);
  }
});

test('a change that a child cannot see is reported, also in a project under the temporary folder', async (t) => {
  const cwd = scratchFolder(t, {
    'main.js': `${PRELUDE} fs.writeFileSync('input', ''); execSync('cat input');`,
  });
  const { stdout } = await gyre(['explore', '--json', ...UNHURRIED, 'main.js'], { cwd });
  assert.equal(JSON.parse(stdout).complete, false);
  assert.match(stdout, /--real-files/);
  assert.deepEqual(readdirSync(cwd), ['main.js']);

  const undone = `fs.writeFileSync('lock', ''); fs.unlinkSync('lock'); execSync('true');`;
  assert.doesNotMatch(JSON.stringify(await project(t, undone).search()), /--real-files/);
});

test('a child does not start in the project in place of a folder that only the view has', async (t) => {
  const text = `fs.mkdirSync('out'); process.chdir('out'); console.log(execSync('ls').length);`;
  assert.equal((await project(t, text).run(...USUAL_ORDER)).stdout, '0\n');
});
