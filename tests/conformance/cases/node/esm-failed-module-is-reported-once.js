// A module's error reaches each importer, the same object every time, and is no unhandled rejection.
// @hosts node
// @order fixed
process.on('unhandledRejection', () => console.log('unhandled'));
let first;
try { require('./support/throws.mjs'); } catch (error) { console.log('require: ' + (first = error).message); }
setImmediate(() => import('./support/throws.mjs').catch((error) => console.log('import: same error ' + (error === first))));
