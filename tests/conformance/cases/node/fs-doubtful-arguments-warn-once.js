// A path of the wrong type for existsSync, and a prefix that ends in X, are each warned of once.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');

process.removeAllListeners('warning');
process.on('warning', ({ name, code, message }) => console.log(name, code, message));
for (let i = 0; i < 2; i++) {
  console.log(fs.existsSync({}), fs.existsSync('\0'));
  fs.rmdirSync(fs.mkdtempSync(`${tmpdir()}/X`));
}
console.log(Object.getPrototypeOf(fs.constants));
