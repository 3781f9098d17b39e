'use strict';
// Jest's own packages read the config, find the files and run one in this process. What its command
// adds to them, such as workers, reporters and coverage, is left out.

const process = require('../../node/modules/process');
const { keepResults } = require('./jest/cache');
const { handlerOfEvents } = require('./jest/events');
const { replaceNativeResolver } = require('./jest/resolver');
const { replaceNativeTransformers, withoutTypeChecks } = require('./jest/transformers');
const { describedFailure } = require('./common/failure');
const { Package } = require('./common/packages');

/** @import { Project, Tests } from '../adapter' */

const OLDEST_VERSION = 28;

/** These replace the words of the `test` script, and the config. */
const OWN_OPTIONS = {
  coverage: false,
  collectCoverage: false,
  detectLeaks: false,
  updateSnapshot: false,
  verbose: true, // so that `console` writes at once
  watch: false,
  watchAll: false,
  watchman: false,
};

/**
 * @param {Package} jest
 * @param {string[]} words
 */
function parseWords(jest, words) {
  if (words.length === 0) return { _: [] };
  const cli = jest.dependency('jest-cli');
  return cli.load('yargs/yargs')(words).options(cli.load('./').yargsOptions).parse();
}

/**
 * Jest 30 asks a lexer in WebAssembly whether a file that did not compile is an ES module. That
 * package has the same lexer in JavaScript.
 * @param {Package} runtime
 */
function replaceLexer(runtime) {
  if (!runtime.manifest.dependencies['es-module-lexer']) return;
  runtime.dependency('es-module-lexer').replaceWith({
    initSync() {},
    parse: (/** @type {string} */ text) => runtime.load('es-module-lexer/js').parse(text),
  });
}

/** @param {Project} project */
async function configure({ folder, words }) {
  process.env.NODE_ENV ??= 'test';
  const jest = Package.need('jest', folder, OLDEST_VERSION);
  const core = jest.dependency('@jest/core');
  replaceNativeResolver(core.dependency('jest-resolve'));
  replaceLexer(core.dependency('jest-runtime'));
  // Jest reads a jest.config.ts through ts-node, which would load all of TypeScript's compiler.
  Package.find('ts-node', folder)?.replaceWith({ register: () => ({ enabled() {} }) });

  const argv = { ...parseWords(jest, words), ...OWN_OPTIONS };
  const read = await core.load('jest-config').readConfigs(argv, argv.projects ?? [folder]);
  /** @type {any[]} */
  const configs = read.configs.filter((/** @type {any} */ { displayName }) => {
    const name = displayName?.name;
    return (argv.selectProjects?.includes(name) ?? true) && !argv.ignoreProjects?.includes(name);
  });
  return { core, globalConfig: read.globalConfig, configs };
}

/**
 * One of Jest's projects, with its map of files and manual mocks.
 * @param {Package} core
 * @param {any} config
 */
async function contextOf(core, config) {
  const { default: Runtime } = core.load('jest-runtime');
  core.load('jest-util').createDirectory(config.cacheDirectory);
  const haste = { ...config.haste, forceNodeFilesystemAPI: true }; // or it would start `find`
  const crawler = await Runtime.createHasteMap({ ...config, haste }, { watchman: false });
  // It would read every file, for options such as --onlyChanged.
  crawler._options.computeDependencies = false;
  const { hasteFS, moduleMap } = await crawler.build();
  return { config, hasteFS, moduleMap, resolver: Runtime.createResolver(config, moduleMap) };
}

/** @param {Project} project */
async function listFiles(project) {
  const { core, globalConfig, configs } = await configure(project);
  const { SearchSource } = core.load('./');
  const files = new Set();
  for (const config of configs) {
    const source = new SearchSource(await contextOf(core, config));
    const found = await source.getTestPaths(globalConfig, ...(core.major < 30 ? [] : [config]));
    for (const { path } of found.tests) files.add(path);
  }
  return [...files];
}

/**
 * The projects that have a file. One that none of them has is run in the first.
 * @param {Package} core
 * @param {any[]} configs
 * @param {string} file
 */
function configsOfFile(core, configs, file) {
  if (configs.length === 1) return configs;
  const { SearchSource } = core.load('./');
  const owners = configs.filter((config) => new SearchSource({ config }).isTestFilePath(file));
  return owners.length > 0 ? owners : configs.slice(0, 1);
}

/** @param {any} config */
function refuseOtherRunners({ runner, testRunner }) {
  const other = [runner, testRunner].find((path) => !/\/jest-(runner|circus)\//.test(path));
  if (other) throw new Error(`gyre test needs Jest's own runner, and this config names ${other}`);
}

/**
 * @param {Package} core
 * @param {'globalSetup' | 'globalTeardown'} name
 * @param {any} globalConfig
 * @param {any} config
 */
async function runGlobalHook(core, name, globalConfig, config) {
  for (const path of new Set([config[name], globalConfig[name]].filter(Boolean))) {
    const transformer = await core.load('@jest/transform').createScriptTransformer(config);
    await transformer.requireAndTranspileModule(path, (/** @type {Function} */ hook) =>
      hook(globalConfig, config),
    );
  }
}

/**
 * @param {Package} core
 * @param {any} globalConfig
 * @param {{ context: any, path: string }} test
 * @param {Tests} tests
 */
async function runInBand(core, globalConfig, test, tests) {
  const { default: TestRunner } = core.load('jest-runner');
  const runner = new TestRunner(globalConfig, {});
  runner.on('test-file-failure', (/** @type {any[]} */ [, error]) => tests.failFile(error));
  runner.on('test-file-success', (/** @type {any[]} */ [, { testExecError, testResults }]) => {
    if (!testExecError && testResults.length === 0) tests.failFile('The file has no tests.');
    if (!testExecError) return;
    const { message, stack } = testExecError;
    tests.failFile(describedFailure(message || stack.split(/\n\s*at /)[0], stack));
  });
  await runner.runTests([test], { isInterrupted: () => false }, { serial: true });
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  const { core, globalConfig, configs } = await configure(project);
  replaceNativeTransformers(project.folder);
  // A global that loads on first use has a getter until then, and Jest 28's copy would be read-only.
  if (core.major < 29)
    for (const name of Reflect.ownKeys(globalThis)) Reflect.get(globalThis, name);
  const owners = configsOfFile(core, configs, file).map((it) => withoutTypeChecks(it, file));

  // A file's environment and transformers first meet in the constructor of its runtime.
  const runtimes = core.load('jest-runtime');
  runtimes.default = class Runtime extends runtimes.default {
    /** @param {any[]} parts */
    constructor(...parts) {
      super(...parts);
      const [config, environment, , transformer] = parts;
      const outerPath = owners.length > 1 ? [config.displayName?.name ?? config.id] : [];
      const handleOwn = environment.handleTestEvent?.bind(environment);
      const handle = handlerOfEvents(tests, outerPath, core.major);
      environment.handleTestEvent = (/** @type {any} */ event, /** @type {any} */ state) => {
        const handled = handleOwn?.(event, state);
        return handled ? handled.then(() => handle(event, state)) : handle(event, state);
      };
      if (config.cache) keepResults(transformer, project);
    }
  };

  for (const config of owners) {
    refuseOtherRunners(config);
    const context = await contextOf(core, config);
    await runGlobalHook(core, 'globalSetup', globalConfig, config);
    await runInBand(core, globalConfig, { context, path: file }, tests);
    await runGlobalHook(core, 'globalTeardown', globalConfig, config);
  }
  tests.finish();
}

module.exports = {
  packages: [
    'jest-circus',
    'jest-runner',
    'jest-runtime',
    'jest-haste-map',
    'ts-jest',
    'typescript',
    '@babel/',
  ],
  listFiles,
  runFile,
};
