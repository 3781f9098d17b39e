'use strict';
// --test: runs the test files that the command line names.

const { write } = require('../../agent/agent_binding');
const { invalidArgValue } = require('../../agent/errors');
const { AbortController } = require('../../web/events/events_binding');
const process = require('../modules/process');
const { valuesOf } = require('../process/options');
const {
  filesMatching,
  findTestFiles,
  isolatesFiles,
  optionsForFiles,
  shardOf,
} = require('./files');
const { setUp } = require('./global_setup');
const { variablesForFile } = require('./parent');
const { hasReporters } = require('./reporter');

/** @param {string} option */
const lastOf = (option) => valuesOf(option).at(-1);

function readShard() {
  const text = lastOf('--test-shard');
  if (text === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!index) throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

/**
 * The first SIGINT or SIGTERM ends the files' processes, which would outlive this one, and lets the
 * teardown run.
 */
function signalOfInterruption() {
  const aborter = new AbortController();
  const interrupt = () => {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt).exitCode = 1;
    aborter.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return aborter.signal;
}

/** @type {(file: string, signal: AbortSignal) => Promise<boolean>} */
function passes(file, signal) {
  write(1, `# ${file}\n`);
  const words = [...optionsForFiles(), '--', file];
  const env = { ...process.env, ...variablesForFile(1, false) };
  /** @type {any} */
  const child = require('../child/child_process').spawn(process.execPath, words, {
    stdio: 'inherit',
    env,
    signal,
  });
  return new Promise((resolve, reject) => {
    child.on('error', (/** @type {Error} */ error) => signal.aborted || reject(error));
    child.on('close', () => resolve(child.exitCode === 0));
  });
}

/** @type {(files: string[], signal: AbortSignal) => Promise<void>} */
async function runPlainly(files, signal) {
  const tearDown = await setUp(lastOf('--test-global-setup'), '.');
  const failed = [];
  let count = 0;
  for (; count < files.length && !signal.aborted; count++)
    if (!(await passes(files[count], signal))) failed.push(files[count]);
  write(1, `ℹ files ${count}\n${failed.map((file) => `✖ ${file}\n`).join('')}`);
  if (failed.length > 0) process.exitCode = 1;
  await tearDown();
}

/** @type {(files: string[], signal: AbortSignal) => void} */
function runWithReporters(files, signal) {
  const concurrency = Number(lastOf('--test-concurrency') ?? 0) || true;
  const globalSetupPath = lastOf('--test-global-setup');
  const events = require('./run').run({ files, concurrency, globalSetupPath, signal });
  require('./reporters/attach').attachReporters(events);
  /** @type {Map<string, object>} */
  const running = new Map();
  events.on('test:dequeue', (/** @type {any} */ it) => it.entryFile || running.set(it.file, it));
  events.on('test:complete', (/** @type {any} */ it) => it.entryFile || running.delete(it.file));
  events.on('test:summary', (/** @type {any} */ it) => it.success || (process.exitCode = 1));
  signal.addEventListener('abort', () => {
    const tests = [...running.values()];
    if (tests.length > 0) events.add({ type: 'test:interrupted', data: { tests } });
  });
}

/** @param {string[]} patterns */
function runTestFiles(patterns) {
  const unmatched = patterns.find((pattern) => filesMatching(pattern).length === 0);
  if (unmatched !== undefined) {
    write(2, `Could not find '${unmatched}'\n`);
    process.exit(1);
  }
  const files = shardOf(findTestFiles(patterns, '.'), readShard());
  if (!isolatesFiles())
    require('./same_process').loadFiles(require('./roots').mainRoot(), files, process.cwd());
  else if (hasReporters() || Number(lastOf('--test-concurrency')) > 1)
    runWithReporters(files, signalOfInterruption());
  else runPlainly(files, signalOfInterruption());
}

module.exports = { runTestFiles };
