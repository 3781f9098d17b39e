'use strict';
// Vitest. Its command needs Vite, and Vite needs native code. So the project's own runner and
// matchers are driven in this process, and the files of vitest/ do the work of Vite.

const { resolve } = require('../../node/modules/path');
const { Package } = require('./common/packages');
const { loadProjects, projectOf } = require('./vitest/config');
const { setUpEnvironment, setVariables } = require('./vitest/environment');
const { reportTo } = require('./vitest/events');
const { testFilesOf } = require('./vitest/files');
const { Installation } = require('./vitest/installation');
const { Mocker } = require('./vitest/mocker');
const { Modules } = require('./vitest/modules');
const { provideState } = require('./vitest/state');

/** @import { Project, Tests } from '../adapter' */

/** @param {Project} project */
function installationOf(project) {
  return new Installation(Package.need('vitest', project.folder, 1));
}

/** @param {Project} project */
async function listFiles(project) {
  const projects = await loadProjects(installationOf(project), project);
  return [...new Set(projects.flatMap(testFilesOf))];
}

/**
 * Runs the `globalSetup` files, and gives what undoes them.
 * @param {import('./vitest/config').Config} config
 * @param {Record<string, unknown>} provided
 * @param {Installation} vitest
 */
async function setUpGlobally(config, provided, vitest) {
  const modules = new Modules(vitest, config);
  const project = {
    config: config.test,
    provide: (/** @type {string} */ key, /** @type {unknown} */ value) => (provided[key] = value),
    onTestsRerun() {},
  };
  const teardowns = [];
  for (const file of [config.test.globalSetup ?? []].flat()) {
    const exports = await modules.import(resolve(config.root, file));
    const result = await (exports.default ?? exports.setup)?.(project);
    teardowns.unshift(typeof result === 'function' ? result : exports.teardown);
  }
  return teardowns;
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  const vitest = installationOf(project);
  const config = projectOf(file, await loadProjects(vitest, project));
  if (config.test.browser?.enabled) throw new Error("gyre test cannot run Vitest's browser mode");
  setVariables(config);
  const provided = { ...config.test.provide };
  const teardowns = await setUpGlobally(config, provided, vitest);

  const modules = new Modules(vitest, config, file);
  const state = await provideState(file, config, modules, provided, vitest.major);
  Object.assign(globalThis, { __vitest_mocker__: new Mocker(vitest, config, modules) });
  await setUpEnvironment(vitest, config, modules, state);

  const runner = await vitest.makeRunner(state.config, modules);
  const reportRest = reportTo(tests, runner);
  reportRest(await vitest.startTests(file, runner));
  for (const teardown of [...state.cleanups, ...teardowns]) await teardown?.();
  tests.finish();
}

module.exports = { packages: ['vitest', '@vitest/'], listFiles, runFile };
