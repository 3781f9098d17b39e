// A query reads a JSON module anew, and a module can be imported again after its file has gone.
// Requiring an ES module that is still being required is a cycle.
// @hosts node
// @order fixed
const fs = require('fs');
const { join } = require('path');

const folder = fs.mkdtempSync(join(require('os').tmpdir(), 'imports-'));
const write = (name, text) => (fs.writeFileSync(join(folder, name), text), join(folder, name));

(async () => {
  for (const [index, query] of ['', '?a', '#b', '?a', ''].entries()) {
    const url = write('data.json', `${index}`) + query;
    console.log((await import(url, { with: { type: 'json' } })).default);
  }

  const file = write('gone.mjs', 'export default 1');
  const first = await import(file);
  fs.rmSync(file);
  console.log(first === (await import(file)));

  write('back.cjs', 'require("./front.mjs")');
  try {
    require(write('front.mjs', 'import "./back.cjs"'));
  } catch (error) {
    console.log(error.code);
  }
  fs.rmSync(folder, { recursive: true });
})();
