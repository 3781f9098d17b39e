// A glob passes no name that begins with a dot and no link, unless the pattern spells it out.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
for (const name of ['a/b', 'a/.c', 'd']) fs.mkdirSync(name, { recursive: true });
for (const name of ['a/b/x.js', 'a/.c/x.js', 'd/y.txt', 'z.js']) fs.writeFileSync(name, '');
fs.symlinkSync('a', 'link');
const show = (paths) => console.log(paths.sort().join(' '));

for (const pattern of ['**', '**/*.js', '*/', 'a/.c/*', 'link/*', '{a,d}/+(b|y.*)', 'a/*/../*']) {
  show(fs.globSync(pattern));
}
show(fs.globSync(['**/*.js', 'z.*'], { exclude: ['a/**'] }));
show(fs.globSync('**', { exclude: (name) => name === 'b', cwd: 'a' }));
show(fs.globSync('d/*', { withFileTypes: true }).map((e) => `${e.parentPath} ${e.name} ${e.isFile()}`));
console.log(require('node:path').matchesGlob('/a/b.js', '/**/*.js'));
fs.glob('*.js', async (error, paths) => {
  show(paths);
  for await (const path of fs.promises.glob('d/*')) console.log(path);
});
