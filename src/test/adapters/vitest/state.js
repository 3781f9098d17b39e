'use strict';
// What Vitest's runner expects of the worker that it runs in.

const { isFile, readSource } = require('../../../node/loader/loader_binding');
const { basename, dirname, join, resolve } = require('../../../node/modules/path');
const { env } = /** @type {any} */ (require('../../../node/modules/process'));
const { metaEnv } = require('./environment');

/** @import { Config } from './config' */
/** @import { Loaded, Modules } from './modules' */

/**
 * Snapshots are read, and never written. A new one passes, except where Vitest fails it too: in CI.
 * @param {Config} config
 */
function snapshotOptions({ test }) {
  const ignore = async () => {};
  const snapshotEnvironment = {
    getVersion: () => '1',
    getHeader: () => '',
    /** @param {string} file */
    resolvePath: async (file) =>
      test.resolveSnapshotPath?.(file, '.snap', { config: test }) ??
      join(dirname(file), '__snapshots__', `${basename(file)}.snap`),
    resolveRawPath: async (/** @type {string} */ file, /** @type {string} */ path) =>
      resolve(dirname(file), path),
    readSnapshotFile: async (/** @type {string} */ path) =>
      isFile(path) ? readSource(path) : null,
    prepareDirectory: ignore,
    saveSnapshotFile: ignore,
    removeSnapshotFile: ignore,
  };
  const updateSnapshot = env.CI && env.CI !== 'false' ? 'none' : 'new';
  return { snapshotEnvironment, snapshotFormat: test.snapshotFormat ?? {}, updateSnapshot };
}

/**
 * The settings as the runner gets them. Each test runs once and in the order of its file.
 * @param {Config} config
 * @param {Modules} modules
 * @param {number} major
 */
async function runnerConfig(config, modules, major) {
  const { root, test } = config;
  /** @param {string | string[]} [names] */
  const filesOf = (names = []) =>
    Promise.all(
      [names].flat().map(async (name) => {
        const { id, exists } = await modules.resolve(resolve(root, name), join(root, '[vitest]'));
        return exists ? id : name;
      }),
    );
  return {
    testTimeout: 5000,
    hookTimeout: 10000,
    expect: {},
    tags: [],
    ...test,
    root,
    mode: 'test',
    name: test.name?.label ?? test.name,
    setupFiles: await filesOf(test.setupFiles),
    snapshotSerializers: await filesOf(test.snapshotSerializers),
    snapshotOptions: snapshotOptions(config),
    testNamePattern: test.testNamePattern && RegExp(test.testNamePattern),
    sequence: {
      hooks: major < 2 ? 'parallel' : 'stack',
      setupFiles: 'list',
      ...test.sequence,
      shuffle: false,
      seed: 0,
    },
    bail: 0,
    retry: 0,
    coverage: {},
    benchmark: {},
    defines: {},
    env: { DEV: metaEnv.DEV, PROD: metaEnv.PROD },
    experimental: { viteModuleRunner: true, importDurations: { limit: 0 } },
  };
}

/**
 * @param {string} file
 * @param {Config} config
 * @param {Modules} modules
 * @param {object} providedContext
 * @param {number} major Vitest's version
 */
async function provideState(file, config, modules, providedContext, major) {
  const { loaded } = modules;
  /** @param {Loaded} module */
  const invalidateModule = (module) =>
    Object.assign(module, { promise: undefined, evaluated: false });
  /** @type {Function[]} */
  const cleanups = [];
  const state = {
    filepath: file,
    ctx: { pool: config.test.pool ?? 'forks' },
    config: await runnerConfig(config, modules, major),
    environment: { name: '' },
    providedContext,
    metaEnv,
    // The first is for versions up to 3, and the second for the others.
    moduleCache: Object.assign(loaded, { invalidateModule }),
    evaluatedModules: {
      idToModuleMap: loaded,
      getModuleById: loaded.get.bind(loaded),
      invalidateModule,
    },
    resolvingModules: modules.resolving,
    durations: {},
    cleanups,
    onCleanup: (/** @type {Function} */ cleanup) => cleanups.push(cleanup),
    // There is no main process to tell, and an annotation comes back as it was sent.
    rpc: new Proxy(
      {},
      { get: () => async (/** @type {unknown} */ _, /** @type {unknown} */ sent) => sent },
    ),
  };
  Object.defineProperty(globalThis, '__vitest_worker__', { value: state, configurable: true });
  return state;
}

module.exports = { provideState };
