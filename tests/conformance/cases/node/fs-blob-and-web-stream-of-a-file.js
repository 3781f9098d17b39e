// A blob of a file cannot be read once the file has changed, and a handle has one web stream.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
fs.writeFileSync('f', 'hello');
(async () => {
  const blob = await fs.openAsBlob('f', { type: 'text/plain' });
  console.log(blob.size, blob.type, await blob.slice(1, 3).text());
  fs.writeFileSync('f', 'changed');
  await blob.text().catch((error) => console.log(error.name));

  const handle = await fs.promises.open('f');
  for await (const chunk of handle.readableWebStream()) console.log(`${Buffer.from(chunk)}`);
  try {
    handle.readableWebStream();
  } catch (error) {
    console.log(error.code, error.message);
  }
  await handle.close();
})();
