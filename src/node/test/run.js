'use strict';
// run(): test files, each in a process of its own, as one stream of events.

const { now } = require('../../agent/agent_binding');
const { invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const validate = require('../../agent/validate');
const process = require('../modules/process');
const { runFile } = require('./file_run');
const { findTestFiles, optionsForFiles } = require('./files');
const { validateLimits, validateMarks } = require('./options');
const { TestsStream } = require('./tests_stream');
const { Totals, timeSince } = require('./totals');

/** @import { TestEvent } from './totals' */

const MISSING_OPTIONS = ['coverage', 'inspectPort', 'randomize', 'rerunFailuresFilePath', 'watch'];

/**
 * @param {unknown} given
 * @param {string} name
 * @param {string} option
 */
function patternOptions(given, name, option) {
  return [given ?? []].flat().map((pattern, index) => {
    if (typeof pattern === 'string' || pattern instanceof RegExp) return `${option}=${pattern}`;
    throw invalidArgType(`options.${name}[${index}]`, ['string', 'RegExp'], pattern);
  });
}

/**
 * @param {any} options
 * @returns {import('./file_run').Launch}
 */
function readLaunch(options) {
  const { execArgv = [], argv = [], cwd = process.cwd(), env = process.env } = options;
  const { only = false, forceExit = false, isolation = 'process', timeout, signal } = options;
  validate.validateArray(execArgv, 'options.execArgv');
  validate.validateArray(argv, 'options.argv');
  validate.validateString(cwd, 'options.cwd');
  validate.validateObject(env, 'options.env');
  validate.validateBoolean(only, 'options.only');
  validate.validateBoolean(forceExit, 'options.forceExit');
  validate.validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  validateLimits(options);
  const missing =
    isolation === 'none' ? 'isolation' : MISSING_OPTIONS.find((name) => options[name]);
  if (missing) throw missingApi(`The option ${missing} of run()`);
  const words = [
    ...optionsForFiles(),
    ...execArgv,
    ...(only ? ['--test-only'] : []),
    ...(forceExit ? ['--test-force-exit'] : []),
    ...patternOptions(options.testNamePatterns, 'testNamePatterns', '--test-name-pattern'),
    ...patternOptions(options.testSkipPatterns, 'testSkipPatterns', '--test-skip-pattern'),
  ];
  const limit = Number.isFinite(timeout) ? Math.ceil(timeout) : undefined;
  return { execArgv: words, argv, cwd, env, timeout: limit, signal };
}

/**
 * @param {any} options
 * @param {string} cwd
 * @returns {string[]}
 */
function chooseFiles({ files, globPatterns, shard }, cwd) {
  if (files !== undefined) validate.validateArray(files, 'options.files');
  if (globPatterns !== undefined) validate.validateArray(globPatterns, 'options.globPatterns');
  if (files?.length > 0 && globPatterns?.length > 0) {
    const reason = "is not supported when specifying 'options.files'";
    throw invalidArgValue('options.globPatterns', globPatterns, reason);
  }
  /** @type {string[]} */
  const all = files ?? findTestFiles(globPatterns ?? [], cwd);
  if (shard === undefined) return all;
  validate.validateObject(shard, 'options.shard');
  validate.validateInteger(shard.total, 'options.shard.total', 1);
  validate.validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  return all.filter((_, index) => index % shard.total === shard.index - 1);
}

/**
 * Files that run together are still reported one after another.
 * @param {string[]} files
 * @param {import('./file_run').Launch} launch
 * @param {number} concurrency
 * @param {(event: TestEvent) => void} onEvent
 */
async function runFiles(files, launch, concurrency, onEvent) {
  const runs = files.map((name) => ({
    name,
    isOver: false,
    held: /** @type {TestEvent[]} */ ([]),
  }));
  let current = 0;
  function flush() {
    for (; current < runs.length; current++) {
      runs[current].held.splice(0).forEach(onEvent);
      if (!runs[current].isOver) return;
    }
  }
  const waiting = runs.values();
  async function work() {
    for (const each of waiting) {
      await runFile(each.name, launch, (event) => {
        each.held.push(event);
        flush();
      });
      each.isOver = true;
      flush();
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, files.length) }, work));
}

/** @param {any} [options] */
function run(options = {}) {
  validate.validateObject(options, 'options');
  const { concurrency, setup = () => {} } = options;
  validateMarks({ concurrency });
  validate.validateFunction(setup, 'options.setup');
  const launch = readLaunch(options);
  const files = chooseFiles(options, launch.cwd);
  const spareCores = () => Math.max(require('../modules/os').availableParallelism() - 1, 1);

  const [stream, totals, startedAt] = [new TestsStream(), new Totals(), now()];
  /** @param {TestEvent} event */
  function onEvent(event) {
    if (event.type === 'test:pass' || event.type === 'test:fail') {
      totals.add(event.data);
      if (event.data.nesting === 0) event.data.testNumber = totals.topLevel;
    }
    stream.add(event);
  }
  (async () => {
    await setup(stream);
    for (const name of files)
      stream.add({ type: 'test:enqueue', data: { nesting: 0, name, type: 'test' } });
    await runFiles(files, launch, concurrency === true ? spareCores() : concurrency || 1, onEvent);
    stream.finish(totals.lastEvents(timeSince(startedAt)));
  })().catch((error) => stream.destroy(error));
  return stream;
}

module.exports = { run };
