// With breakOnSigint, SIGINT stops the script and reaches no listener. Afterwards it does again.
// @hosts node
// @order fixed
const vm = require('vm');

const interrupt = () => process.kill(process.pid, 'SIGINT');
const alive = setInterval(() => {}, 1000);
process.on('SIGINT', () => {
  console.log('listener');
  clearInterval(alive);
});
try {
  vm.runInNewContext('interrupt(); for (;;);', { interrupt }, { breakOnSigint: true });
} catch (error) {
  console.log(error.code, error.message);
}
console.log(vm.runInThisContext('1 + 1', { breakOnSigint: true }));
interrupt();
