// Closing a handle ends its stream, and waits for what the stream has buffered.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');

(async () => {
  const folder = fs.mkdtempSync(`${tmpdir()}/stream-`);
  for (const autoClose of [true, false]) {
    const handle = await fs.promises.open(`${folder}/file`, 'w');
    const stream = handle.createWriteStream({ autoClose });
    stream.on('finish', () => console.log('finish'));
    for (const piece of ['a', 'b', 'c']) stream.write(piece);
    await handle.close();
    console.log(handle.fd, fs.readFileSync(`${folder}/file`, 'utf8'));
  }
  fs.rmSync(folder, { recursive: true });
})();
