// A name that a module in a cycle has yet to export gives a warning, until that module has loaded.
// @hosts node
// @order fixed
const Module = require('node:module');

process.removeAllListeners('warning').on('warning', ({ message }) => console.log(message));
exports.early = 1;

const other = new Module('other', module);
other._compile(
  `const first = module.parent.require(module.parent.filename);
   console.log(first.early, first.late, first.__esModule, typeof first.toString);`,
  'other.js',
);
exports.late = 2;
setImmediate(() => {
  console.log(exports.never, Object.getPrototypeOf(exports) === Object.prototype);
});
