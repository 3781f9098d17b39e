'use strict';
// mocha's own command reads the config and finds the files. It is stopped where it would load them.

const { resolve } = require('../../node/modules/path');
const { declaresTests } = require('./common/files');
const { Package } = require('./common/packages');
const { applyNodeOptions, isTypeScriptLoader, wordsIn } = require('./common/node_options');

/** @import { Project, RunningTest, Tests } from '../adapter' */

/** These come after the script's words, and so replace them and the config. */
const OWN_WORDS = ['--reporter=base', '--no-bail', '--no-parallel', '--no-watch'];

/**
 * @param {Package} mocha
 * @param {string} name
 */
function cliModule(mocha, name) {
  return mocha.load(`./lib/cli/${name}${mocha.major < 12 ? '.js' : '.cjs'}`);
}

/**
 * Node's options, which the config may hold among mocha's own.
 * @param {Package} mocha
 * @param {any} options
 * @returns {string[]}
 */
function takeNodeOptions(mocha, options) {
  const { isNodeFlag, unparseNodeFlags } = cliModule(mocha, 'node-flags');
  const flags = Object.entries(options).filter(([name]) => isNodeFlag(name));
  for (const [name] of flags) delete options[name];
  const listed = [options['node-option'] ?? []].flat().map((option) => `--${option}`);
  return [...listed, ...unparseNodeFlags(Object.fromEntries(flags))];
}

/**
 * Gives the Mocha that the command has made, once its `files` are known.
 * @param {Project} project
 * @param {string[]} files more of them
 * @returns {Promise<any>}
 */
async function configure(project, files) {
  const mocha = Package.need('mocha', project.folder, 8);
  const words = [...project.words, ...OWN_WORDS];
  const reader = cliModule(mocha, 'options');
  const options = reader.loadOptions(words);
  if (mocha.major < 10) reader.loadOptions = () => options; // its main() takes only words
  await applyNodeOptions(takeNodeOptions(mocha, options).flatMap(wordsIn));
  options.require =
    options.require?.filter((/** @type {string} */ it) => !isTypeScriptLoader(it)) ?? [];
  if (files.length > 0) options._ = [...(options._.length > 0 ? options._ : ['test']), ...files];

  const exported = mocha.load('./');
  const { prototype } = exported.Mocha ?? exported;
  const { loadFilesAsync } = prototype;
  return new Promise((resolve) => {
    prototype.loadFilesAsync = function () {
      prototype.loadFilesAsync = loadFilesAsync;
      resolve(this);
      return new Promise(() => {});
    };
    mocha.load('./lib/cli/cli.js').main(words, options);
  });
}

/**
 * The files of mocha's `--file` option, which load before all others.
 * @param {any} mocha
 * @returns {string[]}
 */
function setUpFilesOf({ options }) {
  return [options.file ?? []].flat().map((file) => resolve(file));
}

/** @param {Project} project */
async function listFiles(project) {
  const mocha = await configure(project, []);
  const setUp = setUpFilesOf(mocha);
  return mocha.files.filter((/** @type {string} */ file) => !setUp.includes(file));
}

/**
 * mocha loads all files into one process, so one that declares no tests may set globals and root
 * hooks for the others. If it fails to load, its own run says so.
 * @param {any} mocha
 * @param {string} file
 */
async function loadWithHelpers(mocha, file) {
  const needed = new Set([...setUpFilesOf(mocha), file]);
  for (const path of new Set(/** @type {string[]} */ (mocha.files))) {
    if (!needed.has(path) && declaresTests(path)) continue;
    mocha.files = [path];
    await mocha.loadFilesAsync().catch((/** @type {unknown} */ error) => {
      if (needed.has(path)) throw error;
    });
  }
}

/**
 * @param {any} suite
 * @param {(test: any) => boolean} isKept
 */
function keepTests(suite, isKept) {
  suite.tests = suite.tests.filter(isKept);
  suite._onlyTests = suite._onlyTests.filter(isKept);
  for (const inner of suite.suites) keepTests(inner, isKept);
}

/**
 * @param {any} test mocha's
 * @param {Tests} tests
 */
function declared(test, tests) {
  return tests.declareOnce(test, test.titlePath());
}

/**
 * @param {any} runner
 * @param {Tests} tests
 */
function watchRunner(runner, tests) {
  /** @type {{ test: any, running: RunningTest, errors: unknown[] } | undefined} */
  let current;
  // No event follows the last `afterEach` hook, so a test ends when something else begins.
  const endCurrent = () => {
    if (!current) return;
    const { test, running, errors } = current;
    current = undefined;
    if (errors.length > 0) running.fail(errors[0]);
    else if (test.isPending()) running.skip();
    else running.pass();
  };

  for (const event of ['test', 'suite', 'suite end']) runner.on(event, endCurrent);
  runner.on('hook', (/** @type {any} */ hook) => {
    if (hook.parent._afterAll.includes(hook)) endCurrent();
  });
  runner.on('test', (/** @type {any} */ test) => {
    test.retries = () => 0;
    current = { test, running: declared(test, tests).begin(), errors: [] };
  });
  runner.on('pending', (/** @type {any} */ test) => {
    if (test === current?.test) return;
    endCurrent();
    declared(test, tests).skip();
  });
  runner.on('fail', (/** @type {any} */ failed, /** @type {unknown} */ error) => {
    if (current && (failed === current.test || failed.type === 'hook')) current.errors.push(error);
    else tests.failFile(error);
  });
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  const mocha = await configure(project, [file]);
  await loadWithHelpers(mocha, file);
  keepTests(mocha.suite, (test) => test.file === file && declared(test, tests).isWanted);
  const runner = mocha.run(() => tests.finish());
  watchRunner(runner, tests);
}

module.exports = { packages: ['mocha'], listFiles, runFile };
