// A file stream that cannot open or read emits 'error' and then 'close'; one destroyed early still closes its file.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const report = (name, stream) => new Promise((resolve) => {
  for (const event of ['open', 'ready', 'end', 'finish']) stream.on(event, () => console.log(name, event));
  stream.on('error', (error) => console.log(name, error.code)).on('close', () => resolve(console.log(name, 'close')));
});
(async () => {
  await report('missing', fs.createReadStream('none'));
  await report('folder', fs.createReadStream('.').resume());
  await report('destroyed', fs.createWriteStream('f').destroy());
  const corked = fs.createWriteStream('f', { start: 2 });
  corked.write('abc');
  await report('positioned', corked.end('def'));
  await report('range', fs.createReadStream('f', { start: 3, end: 5, encoding: 'utf8' }).on('data', console.log));
})();
