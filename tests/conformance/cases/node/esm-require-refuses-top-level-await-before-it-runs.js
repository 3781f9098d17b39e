// require() refuses a module with top-level await before any of it runs, and import() can still load it.
// @hosts node
// @order fixed
try {
  require('./support/prints-around-await.mjs');
} catch (error) {
  console.log(error.code);
}
import('./support/prints-around-await.mjs').then(() => console.log('imported'));
