// cp, readdir, opendir and realpath walk a tree with links in it.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
(async () => {
  fs.mkdirSync('a/b/c', { recursive: true });
  fs.writeFileSync('a/b/f', 'text', { mode: 0o640 });
  fs.writeFileSync('a/skipped', '');
  fs.symlinkSync('b/f', 'a/link');
  fs.symlinkSync('a/b/c', 'deep');
  await fs.promises.cp('a', 'x/y', { recursive: true, verbatimSymlinks: true, filter: async (path) => !path.endsWith('skipped') });
  console.log(fs.readdirSync('x', { recursive: true }).sort(), fs.readFileSync('x/y/link', 'utf8'), fs.statSync('x/y/b/f').mode.toString(8));
  for (const [from, to, options] of [['a', 'z'], ['a', 'a/b/z', { recursive: true }], ['a/b/f', 'a/b'], ['a/b/f', 'a/skipped', { force: false, errorOnExist: true }]]) {
    await fs.promises.cp(from, to, options).catch((error) => console.log(error.code));
  }
  const seen = [];
  const dir = await fs.promises.opendir('x', { recursive: true });
  for await (const entry of dir) seen.push(`${entry.parentPath} ${entry.name} ${entry.isDirectory()} ${entry.isSymbolicLink()}`);
  console.log(seen.sort());
  await dir.close().catch((error) => console.log(error.code));
  const inside = (path) => path.slice(process.cwd().length);
  console.log(inside(fs.realpathSync('deep')), inside(fs.realpathSync.native('deep/..')));
  fs.realpath('x/y/link', (error, path) => console.log(inside(path)));
})();
