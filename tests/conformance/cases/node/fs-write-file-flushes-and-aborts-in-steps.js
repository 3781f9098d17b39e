// `flush` goes through the public fsync, and a signal stops a write between its steps, but no blocking form.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');
const { promisify } = require('util');

const folder = fs.mkdtempSync(`${tmpdir()}/gyre-`);
const file = `${folder}/file`;
for (const name of ['fsync', 'fsyncSync']) {
  const original = fs[name];
  fs[name] = (...args) => (console.log(name, args.length), original(...args));
}

async function main() {
  fs.writeFileSync(file, 'a', { flush: true });
  await promisify(fs.appendFile)(file, 'b', { flush: true });
  await fs.promises.appendFile(file, 'c', { flush: true });
  const signal = AbortSignal.abort();
  fs.appendFileSync(file, 'd', { signal });
  console.log(`${fs.readFileSync(file, { signal })}`, fs.statSync(file, { signal }).size);
  console.log(await fs.promises.readFile(file, { encoding: 'utf8', signal: new AbortController().signal }));

  const controller = new AbortController();
  const writing = fs.promises.writeFile(file, Buffer.alloc(1 << 20), { signal: controller.signal });
  controller.abort();
  console.log(await writing.catch((error) => error.name), fs.statSync(file).size);

  const takesNothing = (fd, buffer, offset, size, position, callback) => setImmediate(callback, null, 0, buffer);
  const stream = fs.createWriteStream(file, { fs: { open: fs.open, close: fs.close, write: takesNothing } });
  stream.on('error', (error) => console.log(error.code));
  await new Promise((resolve) => stream.on('close', resolve).write('a'));

  const handle = await fs.promises.open(file);
  handle.createReadStream();
  try {
    structuredClone(handle, { transfer: [handle] });
  } catch (error) {
    console.log(error.message);
  }
  await handle.close();
  fs.rmSync(folder, { recursive: true });
}
main();
