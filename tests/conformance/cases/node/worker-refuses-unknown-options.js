// A worker's options are checked when it is made, in `execArgv` and in a NODE_OPTIONS of its own.
// @hosts node
// @order fixed
const { Worker } = require('worker_threads');

for (const options of [
  { execArgv: ['--no-warnings', '--unheard-of'] },
  { execArgv: ['--require'] },
  { env: { NODE_OPTIONS: '--unheard-of' } },
  { env: { NODE_OPTIONS: '"--no-warnings' } },
]) {
  try {
    new Worker('', { eval: true, ...options });
  } catch (error) {
    console.log(error.name, error.code);
  }
}

const script = `
  const { title } = process;
  process.title += '!';
  console.log(process.execArgv, process.noDeprecation, process.title === title);`;
const env = { NODE_OPTIONS: '--no-deprecation' };
new Worker(script, { eval: true, execArgv: ['-C', 'mine'], env });
