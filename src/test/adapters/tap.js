'use strict';
// A file of tap's is a program, so only its list of files and its config are read here. Version 18
// is a rewrite, in which the options have other names but the tests have the same events.

const { isFile, readSource } = require('../../node/loader/loader_binding');
const { matchesGlob, relative } = require('../../node/modules/path');
const process = require('../../node/modules/process');
const { parseArgs } = /** @type {any} */ (require('../../node/modules/util'));
const { SCRIPT, filesOf } = require('./common/files');
const { Package } = require('./common/packages');
const { applyNodeOptions, wordsIn } = require('./common/node_options');
const { watchTests } = require('./tap/events');

/** @import { Project, Tests } from '../adapter' */

const FIRST_REWRITTEN = 18;
const EXTENSIONS = SCRIPT.slice('*.'.length);
const USUAL_FILES = [
  '**/{test,tests,__test__,__tests__}/',
  `**/{*.test,*.tests,*.spec,test,tests}.${EXTENSIONS}`,
];
const NEVER_TESTS = '**/{tap-snapshots,.tap}/**';
const FIXTURES = '**/{fixture,fixtures,dist}/**';
/** The options that take a value, and matter here. */
const OPTIONS =
  'after before exclude files include node-arg test-env test-ignore test-regex timeout';

/**
 * The values of each option: those of the `test` script, or else of .taprc, or else of package.json.
 * @param {Package} tap
 * @param {Project} project
 * @returns {Record<string, string[]>}
 */
function configOf(tap, { manifest, words }) {
  const names = OPTIONS.split(' ');
  const list = { type: 'string', multiple: true };
  /** @type {any} */
  const options = Object.fromEntries(names.map((name) => [name, list]));
  options.timeout = { ...list, short: 't' };
  const { values, positionals } = parseArgs({ args: words, options, strict: false });
  const core = tap.major < FIRST_REWRITTEN ? tap : tap.dependency('@tapjs/core');
  const saved = isFile('.taprc') && core.load('tap-yaml').parse(readSource('.taprc'));
  const all = { ...manifest.tap, ...saved, ...values };
  const patterns = positionals.filter((/** @type {string} */ word) => word !== 'run');
  if (filesOf(patterns).length > 0) all.files = patterns;
  return Object.fromEntries(names.map((name) => [name, [all[name] ?? []].flat().map(String)]));
}

/** @param {Project} project */
function listFiles(project) {
  const tap = Package.need('tap', project.folder);
  const config = configOf(tap, project);
  const { files, include, 'test-regex': regex, 'test-ignore': ignored } = config;
  const excluded = [NEVER_TESTS, ...config.exclude, ...config.before, ...config.after];
  if (tap.major >= FIRST_REWRITTEN && config.exclude.length === 0) excluded.push(FIXTURES);
  const patterns = [files, include, regex.map(() => '.'), USUAL_FILES].find((it) => it.length > 0);

  const found = filesOf((patterns ?? []).map((it) => it.replace('__EXTENSIONS__', EXTENSIONS)));
  return found.filter((file) => {
    const path = relative(project.folder, file);
    const matches = (/** @type {string} */ source) => new RegExp(source).test(path);
    if (excluded.some((pattern) => matchesGlob(path, pattern.replace(/^\.\//, '')))) return false;
    return files.length > 0 || (regex.every(matches) && !ignored.some(matches));
  });
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  const tap = Package.need('tap', project.folder, 14);
  const config = configOf(tap, project);
  if (config.before.length > 0) {
    throw new Error(`gyre test cannot run the program of tap's "before" option, ${config.before}`);
  }
  for (const timeout of config.timeout) process.env.TAP_TIMEOUT = timeout;
  for (const [name, ...value] of config['test-env'].map((setting) => setting.split('='))) {
    if (value.length > 0) process.env[name] = value.join('=');
    else delete process.env[name];
  }
  await applyNodeOptions(config['node-arg'].flatMap(wordsIn));

  const root = tap.load(tap.major < FIRST_REWRITTEN ? './lib/tap' : 'tap');
  const Test = tap.major < FIRST_REWRITTEN ? root.Test : tap.load('@tapjs/core').TestBase;
  if (tap.major >= FIRST_REWRITTEN) refuseMockImport(tap);
  else reportFatalErrors(tests);
  watchTests(root.t ?? root, Test, file, tests);
  project.runMain(file);
}

/**
 * The old tap prints an error that no test has taken, and exits.
 * @param {Tests} tests
 */
function reportFatalErrors(tests) {
  process.on('uncaughtExceptionMonitor', (/** @type {unknown} */ error) => {
    if (process.listenerCount('uncaughtException') > 0) return;
    tests.failFile(error);
  });
}

/**
 * It needs a loader hook, and without one would import the real module.
 * @param {Package} tap
 */
function refuseMockImport(tap) {
  tap.load('@tapjs/mock').TapMock.prototype.mockImport = () => {
    throw require('../../agent/errors').missingApi("tap's t.mockImport()");
  };
}

module.exports = { packages: ['tap', 'libtap', '@tapjs/'], listFiles, runFile };
