// A FileHandle closes once its calls in progress are done, and refuses later ones.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
(async () => {
  await fs.promises.writeFile('f', (async function* () { yield 'one\r\n'; yield Buffer.from('two\nthree'); })());
  const handle = await fs.promises.open('f', 'r+');
  handle.on('close', () => console.log('close event'));
  console.log(await handle.write('O'), (await handle.stat()).size, await handle.readFile('utf8'));
  const reading = handle.read(Buffer.alloc(3), 0, 3, 0).then(console.log);
  await handle.close();
  console.log('closed', handle.fd);
  await reading;
  await handle.stat().catch((error) => console.log(error.code, error.message));
  for await (const line of (await fs.promises.open('f')).readLines()) console.log(line);
  await fs.promises.readFile('f', { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
})();
