'use strict';
// run(): reads its options, and starts the files in processes of their own or in this one.

const { invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const validate = require('../../agent/validate');
const process = require('../modules/process');
const { findTestFiles, optionsForFiles, shardOf } = require('./files');
const { setUp } = require('./global_setup');
const { validateLimits, validateMarks } = require('./options');
const { isFileOfRun } = require('./parent');
const { Selection } = require('./selection');
const { TestsStream } = require('./tests_stream');

const MISSING_OPTIONS = [
  'coverage',
  'inspectPort',
  'randomSeed',
  'randomize',
  'rerunFailuresFilePath',
  'watch',
];

/**
 * @param {any} options
 * @param {string} name
 * @param {string[]} types
 */
function textsOf(options, name, types) {
  return [options[name] ?? []].flat().map((each, index) => {
    if (types.includes(each instanceof RegExp ? 'RegExp' : typeof each)) return `${each}`;
    throw invalidArgType(`options.${name}[${index}]`, types, each);
  });
}

/**
 * The values of the options that choose among tests, by their names on the command line.
 * @param {any} options
 * @returns {Record<string, string[]>}
 */
function readFilters(options) {
  return {
    '--test-name-pattern': textsOf(options, 'testNamePatterns', ['string', 'RegExp']),
    '--test-skip-pattern': textsOf(options, 'testSkipPatterns', ['string', 'RegExp']),
    '--experimental-test-tag-filter': textsOf(options, 'testTagFilters', ['string']),
  };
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
  return shardOf(files ?? findTestFiles(globPatterns ?? [], cwd), shard);
}

/** @param {any} options */
function readOptions(options) {
  validate.validateObject(options, 'options');
  const { execArgv = [], argv = [], cwd = process.cwd(), env = process.env } = options;
  const { only = false, forceExit = false, isolation = 'process', timeout, signal } = options;
  const { concurrency, setup = () => {}, globalSetupPath } = options;
  validate.validateArray(execArgv, 'options.execArgv');
  validate.validateArray(argv, 'options.argv');
  validate.validateString(cwd, 'options.cwd');
  validate.validateObject(env, 'options.env');
  validate.validateBoolean(only, 'options.only');
  validate.validateBoolean(forceExit, 'options.forceExit');
  validate.validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  validate.validateFunction(setup, 'options.setup');
  if (globalSetupPath !== undefined)
    validate.validateString(globalSetupPath, 'options.globalSetupPath');
  validateLimits(options);
  validateMarks({ concurrency });
  if (isolation === 'none' && options.env !== undefined)
    throw invalidArgValue('options.env', env, "is not supported with isolation='none'");
  const missing = MISSING_OPTIONS.find((name) => (options[name] ?? false) !== false);
  if (missing) throw missingApi(`The option ${missing} of run()`);
  const filters = readFilters(options);
  return {
    launch: { execArgv, argv, cwd, env },
    limits: { timeout: Number.isFinite(timeout) ? Math.ceil(timeout) : undefined, signal },
    files: chooseFiles(options, cwd),
    filters,
    selection: new Selection((name) => filters[name]),
    ...{ only, forceExit, isolation, concurrency, setup, globalSetupPath },
  };
}

/** @typedef {ReturnType<typeof readOptions>} Settings */

/** @type {(settings: Settings, stream: TestsStream) => Promise<void>} */
async function runApart(settings, stream) {
  const { launch, limits, files, filters, only, forceExit, concurrency } = settings;
  const execArgv = [
    ...optionsForFiles(),
    ...launch.execArgv,
    ...(limits.timeout === undefined ? [] : [`--test-timeout=${limits.timeout}`]),
    ...(only ? ['--test-only'] : []),
    ...(forceExit ? ['--test-force-exit'] : []),
    ...Object.entries(filters).flatMap(([name, values]) => values.map((it) => `${name}=${it}`)),
  ];
  const spareCores = () => Math.max(require('../modules/os').availableParallelism() - 1, 1);
  const tearDown = await setUp(settings.globalSetupPath, launch.cwd);
  const lastEvents = await require('./process_runs').runInProcesses(
    files,
    { ...launch, signal: limits.signal, execArgv },
    concurrency === true ? spareCores() : concurrency || 1,
    stream,
  );
  await tearDown();
  stream.finish(lastEvents);
}

/** @type {(settings: Settings, stream: TestsStream) => void} */
function runHere({ launch, limits, files, selection, only, forceExit, globalSetupPath }, stream) {
  const { closeRoot, openRoot } = require('./roots');
  const report = require('./event_report').toStream(stream);
  const root = openRoot({ selection, only, limits, report, onIdle: () => closeRoot(root) });
  // The immediate lets what reads the stream write its last lines.
  const { setImmediate } = require('../timers/timers_binding');
  if (forceExit) stream.on('end', () => setImmediate(() => process.exit()));
  if (globalSetupPath) root.useGlobalSetup(globalSetupPath, launch.cwd);
  require('./same_process').loadFiles(root, files, launch.cwd);
}

/** @param {any} [options] */
function run(options = {}) {
  const settings = readOptions(options);
  const isApart = settings.isolation === 'process';
  // A file that finds itself among the test files would start itself without end.
  if (isApart && isFileOfRun() && process.env.NODE_TEST_CONTEXT !== undefined) {
    process.emitWarning('run() was called within a test file of another run, and runs no file');
    settings.files = [];
  }
  const stream = new TestsStream();
  (async () => {
    await settings.setup(stream);
    await (isApart ? runApart : runHere)(settings, stream);
  })().catch((error) => stream.destroy(error));
  return stream;
}

module.exports = { run };
