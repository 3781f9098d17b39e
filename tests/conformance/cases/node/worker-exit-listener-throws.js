// An error in a worker's listener for 'exit' is emitted, and does not change its exit code.
// @hosts node
// @order fixed
const { Worker } = require('worker_threads');

function run([ending, ...rest]) {
  if (ending === undefined) return;
  new Worker(`process.on('exit', () => { throw new Error('late'); }); ${ending}`, { eval: true })
    .on('error', (error) => console.log(error.message))
    .on('exit', (code) => {
      console.log(code);
      run(rest);
    });
}
run(['', 'process.exit()', 'process.exit(3)', 'throw new Error("first")']);
