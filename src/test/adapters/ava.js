'use strict';
// AVA's command starts a worker for each file. Here the worker's own script runs in this thread,
// and takes gyre for the process that would have started it.

const { isFile, readPackage } = require('../../node/loader/loader_binding');
const { resolve } = require('../../node/modules/path');
const process = require('../../node/modules/process');
const { setImmediate } = require('../../node/modules/timers');
const { parseArgs } = /** @type {any} */ (require('../../node/modules/util'));
const { describedFailure } = require('./common/failure');
const { Package } = require('./common/packages');
const { applyNodeOptions, isTypeScriptLoader, wordsIn } = require('./common/node_options');

/** @import { Project, RunningTest, Tests } from '../adapter' */

/** The command's options that matter here, and those others that take a value. */
const OPTIONS = /** @type {const} */ ({
  concurrency: { type: 'string', short: 'c' },
  config: { type: 'string' },
  match: { type: 'string', short: 'm', multiple: true },
  'node-arguments': { type: 'string' },
  serial: { type: 'boolean', short: 's' },
  timeout: { type: 'string', short: 'T' },
});

/** @param {Project} project */
async function configure(project) {
  const ava = Package.need('ava', project.folder, 4);
  const { values, positionals } = parseArgs({
    args: project.words,
    options: OPTIONS,
    strict: false,
  });
  const { loadConfig } = await ava.import('lib/load-config.js');
  const loaded = await loadConfig({ configFile: values.config });
  const config = { ...(loaded.config ?? loaded), ...values };
  if (config.typescript) {
    throw new Error(
      'gyre test cannot use @ava/typescript, which runs a compiler: set AVA\'s "extensions"',
    );
  }
  return { ava, config, patterns: positionals };
}

/** @param {Project} project */
async function listFiles(project) {
  const { ava, config, patterns } = await configure(project);
  const { default: extensionsOf } = await ava.import('lib/extensions.js');
  const { applyTestFileFilter, findTests, normalizeGlobs, normalizePattern } =
    await ava.import('lib/globs.js');
  const cwd = config.projectDir;
  const extensions = extensionsOf(config.extensions);
  const globs = normalizeGlobs({ extensions, files: config.files, providers: [] });
  const testFiles = await findTests({ cwd, ...globs });
  if (patterns.length === 0) return testFiles;
  return applyTestFileFilter({ cwd, filter: patterns.map(normalizePattern), testFiles });
}

/**
 * What the command would send to the worker.
 * @param {Package} ava
 * @param {any} config
 * @param {string} file
 */
async function workerOptions(ava, config, file) {
  const { projectDir, snapshotDir } = config;
  const preloads = [config.require ?? []]
    .flat()
    .filter((it) => !isTypeScriptLoader([it].flat()[0]));
  const fromProject = require('../../node/modules/module').createRequire(`${projectDir}/`);
  const options = {
    chalkOptions: { level: 0 },
    experiments: config.nonSemVerExperiments,
    failWithoutAssertions: config.failWithoutAssertions,
    file,
    lineNumbers: [],
    match: [config.match ?? []].flat(),
    projectDir,
    recordNewSnapshots: !process.env.CI,
    require: preloads.map((it) => (ava.major < 6 ? fromProject.resolve(it) : [it].flat())),
    serial: config.serial,
    snapshotDir: snapshotDir && resolve(projectDir, snapshotDir),
  };
  if (!isFile(`${ava.folder}/lib/module-types.js`)) return options;
  const { default: moduleTypesOf } = await ava.import('lib/module-types.js');
  const { type = 'commonjs' } = readPackage(`${projectDir}/package.json`);
  return { ...options, moduleTypes: moduleTypesOf(config.extensions, type) };
}

/** @param {any} error as AVA has serialized it */
function failureOf(error) {
  const details = (error.formattedDetails ?? error.values ?? []).map(
    (/** @type {any} */ { label, formatted }) => `${label}\n${formatted}`,
  );
  const parts = [error.message, error.formattedError ?? error.formatted, ...details];
  return describedFailure(parts.filter(Boolean).join('\n'), error.stack);
}

/** @typedef {Map<string, { running: RunningTest, errors: unknown[] }>} UnderWay by title */

/**
 * @param {any} Runner AVA's class, of which the worker makes one
 * @param {UnderWay} underWay
 * @param {Tests} tests
 */
function watchRunner({ prototype }, underWay, tests) {
  const { runTest } = prototype;
  prototype.runTest = async function (/** @type {any} */ task, /** @type {object} */ context) {
    const declared = tests.declare([task.title]);
    if (!declared.isWanted) return true;
    const test = { running: declared.begin(), errors: [] };
    underWay.set(task.title, test);
    const passed = await runTest.call(this, task, context);
    underWay.delete(task.title);
    if (passed) test.running.pass();
    else test.running.fail(test.errors[0]);
    return passed;
  };
}

/**
 * Acts on one message of the worker's.
 * @param {any} message
 * @param {{ options: object, underWay: UnderWay, tests: Tests }} run
 */
function receive({ type, title, err, skip, todo }, { options, underWay, tests }) {
  const answer = (/** @type {object} */ ava) => process.emit('message', { ava });
  switch (type) {
    case 'ready-for-options':
      return answer({ type: 'options', options });
    case 'selected-test':
      if (skip || todo) tests.declare([title]).skip();
      return;
    case 'test-failed':
      return underWay.get(title)?.errors.push(failureOf(err));
    case 'hook-failed': {
      const [, test] = [...underWay].find(([name]) => title.endsWith(` for ${name}`)) ?? [];
      return test ? test.errors.push(failureOf(err)) : tests.failFile(failureOf(err));
    }
    case 'uncaught-exception':
      for (const { running } of underWay.values()) running.fail(failureOf(err));
      if (underWay.size === 0) tests.failFile(failureOf(err));
      return tests.finish();
    case 'internal-error':
    case 'unhandled-rejection':
      return tests.failFile(failureOf(err));
    case 'missing-ava-import':
      return tests.failFile(new Error("The file does not import 'ava'"));
    case 'shared-worker-connect':
      throw new Error("gyre test cannot run AVA's shared workers");
    case 'worker-finished':
      answer({ type: 'free-worker' });
      // The worker takes an immediate to look for unhandled rejections.
      return setImmediate(() => setImmediate(() => tests.finish()));
  }
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  const { ava, config } = await configure(project);
  process.env.NODE_ENV ??= 'test';
  Object.assign(process.env, config.environmentVariables);
  const nodeOptions = [config.nodeArguments ?? [], config['node-arguments'] ?? []].flat();
  await applyNodeOptions(nodeOptions.flatMap(wordsIn));

  const run = { options: await workerOptions(ava, config, file), underWay: new Map(), tests };
  Object.assign(process, {
    connected: true,
    channel: { ref() {}, unref() {} },
    send(/** @type {any} */ message) {
      if (message?.ava) receive(message.ava, run);
      return true;
    },
  });
  watchRunner((await ava.import('lib/runner.js')).default, run.underWay, tests);
  await ava.import('lib/worker/base.js');
}

module.exports = { packages: ['ava'], listFiles, runFile };
