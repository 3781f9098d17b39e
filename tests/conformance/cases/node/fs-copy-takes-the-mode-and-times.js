// A copy takes its source's mode and times. Writing its contents then moves its time of change on.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');

const folder = fs.mkdtempSync(`${tmpdir()}/copy-`);
for (const text of ['', 'text']) {
  const [from, to] = [`${folder}/from${text}`, `${folder}/to${text}`];
  fs.writeFileSync(from, text, { mode: 0o740 });
  fs.utimesSync(from, 1000, 2000);
  fs.copyFileSync(from, to);
  const { mode, size, atimeMs, mtimeMs } = fs.statSync(to);
  console.log(mode.toString(8), size, atimeMs, mtimeMs === 2_000_000);
}
try {
  fs.copyFileSync(folder, `${folder}/folder`);
} catch (error) {
  console.log(error.code, fs.existsSync(`${folder}/folder`));
}
fs.rmSync(folder, { recursive: true });
