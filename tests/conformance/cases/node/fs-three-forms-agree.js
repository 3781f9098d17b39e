// The blocking, callback and promise forms of a call give the same results and the same errors.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const forms = {
  blocking: async (name, ...args) => fs[name + 'Sync'](...args),
  callback: (name, ...args) => require('node:util').promisify(fs[name])(...args),
  promise: (name, ...args) => fs.promises[name](...args),
};
const calls = [
  ['mkdir', 'a/b'], ['mkdir', 'a'], ['mkdir', 'a'], ['writeFile', 'a/né #%', 'héllo\ud800'], ['appendFile', 'a/né #%', '2121', 'hex'],
  ['readFile', 'a/né #%'], ['readFile', 'a/né #%', 'latin1'], ['readFile', 'a'], ['readFile', 'none', 'utf8'],
  ['writeFile', 'a/né #%', '', { flag: 'wx' }], ['rename', 'a/né #%', 'a/f'], ['rename', 'none', 'a/g'], ['truncate', 'a/f', 3],
  ['readFile', Buffer.from('a/f'), 'utf8'], ['symlink', 'f', 'a/l'], ['symlink', 'loop', 'a/loop'], ['readlink', 'a/l'],
  ['readlink', 'a/l', 'buffer'], ['readlink', 'a/f'], ['link', 'a/f', 'a/h'], ['copyFile', 'a/f', 'a/h', fs.constants.COPYFILE_EXCL],
  ['readdir', 'a'], ['readdir', 'a', 'buffer'], ['readdir', 'a/f'], ['access', 'a/f'], ['access', 'none'], ['stat', 'a/loop'],
  ['mkdir', 'a/f/x/y', { recursive: true }], ['mkdir', 'a/f', { recursive: true }], ['mkdir', 'a', { recursive: true }],
  ['rmdir', 'a'], ['unlink', 'a/loop'], ['rm', 'a'], ['rm', 'none'], ['rm', 'none', { force: true }], ['rm', 'a', { recursive: true }], ['readdir', '.'],
];
(async () => {
  for (const [form, call] of Object.entries(forms)) {
    console.log(form);
    for (const [name, ...args] of calls) console.log(name, await call(name, ...args).catch((error) => `${error.code} ${error.syscall}`));
  }
  for (const failing of [['rename', 'none', 'other'], ['open', 'none'], ['mkdtemp', 'none/x']]) {
    await forms.callback(...failing).catch((error) => console.log(error.message.replace(/x\w{6}/, 'x'), Object.keys(error)));
  }
})();
