'use strict';
// When ES modules are evaluated: as the program, for import(), and for require().
//
// Node reads modules without waiting for the loop, but through a chain of promises. The jobs of
// that chain show in the order of a program's own, so their number is kept.

const { ModuleMap, graphOf } = require('../../engine/modules/module_map');
const { parseModule } = require('../../engine/modules/modules_binding');
const { promiseDetails } = require('../../agent/inspect/introspect_binding');
const { codedError } = require('../../agent/errors');
const { resolve } = require('../modules/path');
const { urlOfPath } = require('../url/file_url_text');
const { fromSource, load } = require('./formats');
const binding = require('./loader_binding');
const { resolveSpecifier } = require('./resolve_import');

/** @import { Attributes, Module } from '../../engine/modules/modules_binding' */

const REJECTED = 2;

const JOBS_BEFORE_IMPORT = 3;
const JOBS_FOR_EACH_LEVEL = 2;
const JOBS_AFTER_IMPORT = 3;
const JOBS_AFTER_FAILED_LOAD = 1;
const JOBS_BEFORE_FATAL = 3;

/**
 * For the mocks of node:test: by a module's URL, what gives the URL to import in its place.
 * @type {Map<string, () => string>}
 */
const substitutes = new Map();
const modules = new ModuleMap({ resolve: resolveImport, load });
/** @type {Map<string, string>} A module can be imported again after its file has gone. */
const resolved = new Map();
/** @type {Map<Module, Promise<void>>} */
const imports = new Map();
/** @type {Set<Module>} */
const evaluated = new Set();
/** @type {Map<Module, unknown>} */
const required = new Map();
let nesting = 0;

/** @type {(specifier: string, referrer: string) => string} */
function resolveImport(specifier, referrer) {
  const key = `${referrer}\0${specifier}`;
  const url = resolved.get(key) ?? resolveSpecifier(specifier, referrer);
  resolved.set(key, url);
  return substitutes.get(url)?.() ?? url;
}

/**
 * Gives a promise that takes `count` promise jobs to await.
 * @param {number} count
 */
async function jobs(count) {
  for (let done = 1; done < count; done++) await undefined;
}

/** @param {Module} root */
function evaluate(root) {
  for (const module of graphOf(root)) evaluated.add(module);
  nesting++;
  try {
    return root.evaluate();
  } finally {
    nesting--;
  }
}

/**
 * How many levels of the graph are new.
 * @param {Module} root
 */
function newLevels(root) {
  const levels = new Map([[root, 1]]);
  let deepest = 1;
  for (const [module, level] of levels) {
    deepest = level;
    for (const dependency of evaluated.has(module) ? [] : (module.dependencies ?? [])) {
      if (!levels.has(dependency)) levels.set(dependency, level + 1);
    }
  }
  return deepest;
}

/**
 * Adds Node's words to the error of a module that has used one of CommonJS's names.
 * @param {unknown} error
 */
function explained(error) {
  if (!require('../../agent/brands').isError(error) || !(error instanceof ReferenceError))
    return error;
  const { message, stack } = error;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(message)?.[1];
  if (!name) return error;
  error.message += ` in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  return Object.assign(error, { stack: stack?.replace(message, error.message) });
}

/** @param {Module} module */
async function evaluateForImport(module) {
  await jobs(JOBS_FOR_EACH_LEVEL * newLevels(module));
  await evaluate(module);
}

/**
 * @param {string} specifier
 * @param {string} referrer
 * @param {Attributes} [attributes]
 */
async function importDynamically(specifier, referrer, attributes) {
  await jobs(JOBS_BEFORE_IMPORT);
  let jobsAfter = JOBS_AFTER_FAILED_LOAD;
  try {
    const module = modules.load(resolveImport(specifier, referrer), attributes);
    if (!imports.has(module)) imports.set(module, evaluateForImport(module));
    jobsAfter = JOBS_AFTER_IMPORT;
    await imports.get(module);
    return module.namespace();
  } catch (error) {
    throw explained(error);
  } finally {
    await jobs(jobsAfter);
  }
}

/** @param {unknown} error */
async function failAsMain(error) {
  await jobs(JOBS_BEFORE_FATAL);
  binding.setMainUnsettled(false);
  require('../process/process_binding').reportRejection(error);
}

/**
 * The program's top level runs inside a promise job, so its own jobs come before its ticks.
 * @param {() => Module} loadRoot
 */
async function runAsMain(loadRoot) {
  binding.setMainUnsettled(true);
  await undefined;
  try {
    const root = loadRoot();
    if (root.meta) root.meta.main = true;
    await evaluate(root);
    binding.setMainUnsettled(false);
  } catch (error) {
    failAsMain(explained(error));
  }
}

/**
 * `--import`: each module is evaluated to its end before the next, and the program after all.
 * @param {string[]} specifiers
 * @param {() => void} start
 */
async function runAfterImports(specifiers, start) {
  binding.setMainUnsettled(true);
  try {
    for (const specifier of specifiers) await importDynamically(specifier, '[preload]');
    binding.setMainUnsettled(false);
    start();
  } catch (error) {
    failAsMain(error);
  }
}

/** @param {string} url */
function runUrlAsMain(url) {
  runAsMain(() => modules.load(url));
}

/**
 * @param {string} filename
 * @param {string} text
 * @param {unknown} [commonJsError] why it is not CommonJS, if only its syntax can tell
 */
function runTextAsMain(filename, text, commonJsError) {
  const url = urlOfPath(resolve(filename));
  const root = fromSource(url, text, commonJsError);
  modules.provide(url, () => root);
  runAsMain(() => modules.loadImports(root, url));
}

/**
 * Transpiled code looks for `__esModule` before it trusts a `default`.
 * @param {Module} module
 */
function exportsForRequire(module) {
  const namespace = module.namespace();
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  const facade = parseModule(
    'gyre:facade',
    'export * from "m"; export { default } from "m"; export const __esModule = true;',
  );
  facade.link(facade.requests.map(() => module));
  facade.evaluate();
  return facade.namespace();
}

/**
 * @param {Module} module
 * @param {string} filename
 */
function requireModule(module, filename) {
  const graph = [...graphOf(module)];
  if (nesting > 0 && graph.some((member) => member.isRunning())) {
    const message = `Cannot require() ES Module ${filename} in a cycle.`;
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
  }
  if (graph.some((member) => member.hasTopLevelAwait)) {
    const message =
      'require() cannot be used on an ESM graph with top-level await. Use import() instead.' +
      `\n  Requiring ${filename}`;
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  const evaluation = evaluate(module);
  const [state, reason] = promiseDetails(evaluation);
  if (state === REJECTED) {
    evaluation.catch(() => {});
    throw reason;
  }
  if (!required.has(module)) required.set(module, exportsForRequire(module));
  return required.get(module);
}

/**
 * What the CommonJS loader does with a file that turns out to be an ES module.
 * @param {import('./loader_binding').CommonJsModule} commonJs
 * @param {string} filename
 * @param {string} text
 * @param {unknown} [commonJsError]
 */
function loadInPlaceOf(commonJs, filename, text, commonJsError) {
  if (commonJs === binding.main) {
    binding.setMain(undefined);
    delete require('./commonjs').Module._cache[filename];
    runTextAsMain(filename, text, commonJsError);
    return;
  }
  const url = urlOfPath(filename);
  modules.provide(url, () => fromSource(url, text, commonJsError));
  // An unfinished ES module has no exports to give, so a cycle must not find it in the cache.
  const cache = require('./commonjs').Module._cache;
  const cached = cache[filename];
  delete cache[filename];
  commonJs.exports = requireModule(modules.load(url), filename);
  if (cached) cache[filename] = cached;
}

module.exports = {
  importDynamically,
  loadInPlaceOf,
  modules,
  runAfterImports,
  runTextAsMain,
  runUrlAsMain,
  substitutes,
};
