// Two visits are counted 100 ms apart. If the first is slow, the second reads the old count.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'visits-'));
const file = path.join(folder, 'count');
fs.writeFileSync(file, '0');

async function countVisit() {
  const count = Number(await fs.promises.readFile(file, 'utf8'));
  await fs.promises.writeFile(file, `${count + 1}`);
}

countVisit();
setTimeout(countVisit, 100);

process.on('exit', () => {
  const count = fs.readFileSync(file, 'utf8');
  fs.rmSync(folder, { recursive: true });
  console.log(`${count} counted`);
  if (count !== '2') process.exitCode = 1;
});
