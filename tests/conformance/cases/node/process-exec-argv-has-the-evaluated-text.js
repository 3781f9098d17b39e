// Parsers of arguments learn from `execArgv` that there is no file. A child or a worker does not
// run the text again.
// @hosts node
// @order fixed
const { execFileSync } = require('child_process');

if (process.argv[2] === 'child') {
  console.log('child', process.execArgv);
} else {
  const run = (...words) => console.log(`${execFileSync(process.execPath, words)}`.trim());
  run('-e', 'console.log(util.parseArgs({ strict: false }).values)', '--', '--one', '--two');
  run('--no-warnings', '-p', 'process.execArgv');
  run('--no-warnings', '-e', `child_process.fork(${JSON.stringify(__filename)}, ['child'])`);
  run('-e', `new worker_threads.Worker('console.log("worker")', { eval: true })`);
}
