'use strict';
// Running the modules that the embedder supplies. They are the same on every host, and apart from
// the host's own, because a version can be replaced and a failure is forgotten.

const { codedError } = require('../agent/errors');
const { promiseDetails } = require('../agent/inspect/introspect_binding');
const { ModuleMap, graphOf } = require('../engine/modules/module_map');
const { makeModule } = require('../engine/modules/modules_binding');
const { read, resolve } = require('./supplied_source');

/** @import { Module } from '../engine/modules/modules_binding' */
/** @import { Source } from './supplied_source' */

const PENDING = 0;
const REJECTED = 2;

/** The current version of each module. @type {Map<string, Source | undefined>} */
const current = new Map();

/** One import with all that it reads, which is taken back if it fails. */
class Load {
  /** @type {[Source, Source | undefined][]} */
  #replacements = [];

  /**
   * @param {string} name
   * @param {string} [referrer]
   */
  readAnew(name, referrer) {
    const source = read(name, referrer);
    this.#replacements.push([source, current.get(name)]);
    current.set(name, source);
    return source;
  }

  /**
   * @param {string} specifier
   * @param {string} [referrer]
   */
  find(specifier, referrer = '') {
    const name = resolve(specifier, referrer);
    return current.get(name) ?? this.readAnew(name, referrer);
  }

  /**
   * @param {unknown} error
   * @returns {never}
   */
  fail(error) {
    for (const [source, earlier] of this.#replacements) {
      if (current.get(source.name) === source) current.set(source.name, earlier);
    }
    throw error;
  }

  /**
   * @template T
   * @param {(load: Load) => T} steps
   */
  static attempt(steps) {
    const load = new Load();
    try {
      return steps(load);
    } catch (error) {
      return load.fail(error);
    }
  }
}

/** @param {Source} source */
function runCommonJs(source) {
  if (source.commonJs) return source.commonJs.exports;
  const { name } = source;
  const requireHere = (/** @type {string} */ request) => requireModule(request, name);
  const module = { id: name, filename: name, exports: {}, require: requireHere };
  const folder = name.slice(0, Math.max(name.lastIndexOf('/'), 0));
  source.commonJs = module;
  source.body?.call(module.exports, module.exports, requireHere, module, name, folder);
  return module.exports;
}

/**
 * The names that can be imported from a CommonJS module, found without running it.
 * @param {Source} root
 * @param {Load} load
 */
function exportedNames(root, load) {
  const names = new Set(['default']);
  const sources = new Set([root]);
  for (const { name, text, commonJs } of sources) {
    try {
      const { exports, reexports } =
        text === undefined
          ? { exports: Object.keys(commonJs?.exports ?? {}), reexports: [] }
          : require('cjs-module-lexer').parse(text);
      for (const exported of exports) names.add(exported);
      for (const request of reexports) sources.add(load.find(request, name));
    } catch {
      // Running the module reports the fault, if it gets that far.
    }
  }
  return [...names];
}

/**
 * @param {Source} source
 * @param {Load} load
 */
function moduleOf(source, load) {
  if (source.module) return source.module;
  const names = exportedNames(source, load);
  source.module = makeModule(source.name, names, () => {
    const exports = runCommonJs(source);
    return Object.fromEntries(
      names.map((name) => [name, name === 'default' ? exports : exports?.[name]]),
    );
  });
  return source.module;
}

/**
 * @param {Source} source
 * @param {Load} load
 */
function link(source, load) {
  const map = new ModuleMap({
    resolve: (specifier, referrer) => load.find(specifier, referrer).name,
    load: (name) => moduleOf(load.find(name), load),
  });
  const root = map.loadImports(moduleOf(source, load), source.name);
  if ([...graphOf(root)].some((module) => module.isRunning())) {
    const message = `Cannot load the ES module ${source.name} in a cycle.`;
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
  }
  return root;
}

/**
 * The namespace; or a promise of it, if the graph awaits at its top level.
 * @param {Module} root
 * @param {Load} load
 */
function evaluate(root, load) {
  const evaluation = root.evaluate();
  const [state, reason] = promiseDetails(evaluation);
  if (state === PENDING) {
    return evaluation.then(
      () => root.namespace(),
      (error) => load.fail(error),
    );
  }
  if (state !== REJECTED) return root.namespace();
  evaluation.catch(() => {});
  throw reason;
}

/**
 * @param {Source} source
 * @param {Load} load
 */
function exportsOf(source, load) {
  return source.isEsModule ? evaluate(link(source, load), load) : runCommonJs(source);
}

/**
 * @param {string} request
 * @param {string} referrer
 * @returns {unknown}
 */
function requireModule(request, referrer) {
  return Load.attempt((load) => {
    const source = load.find(request, referrer);
    if (source.isEsModule && [...graphOf(link(source, load))].some((it) => it.hasTopLevelAwait)) {
      const message = `require() cannot load ${request}, which has top-level await. Use import().`;
      throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
    }
    return exportsOf(source, load);
  });
}

/** @param {string} name */
function importModule(name) {
  return Load.attempt((load) => exportsOf(load.find(name), load));
}

/** @param {string} name */
function reloadModule(name) {
  return Load.attempt((load) => exportsOf(load.readAnew(resolve(name, '')), load));
}

/**
 * Leaves the import() of any other script to the host.
 * @param {string} specifier
 * @param {string} referrer
 */
function importDynamically(specifier, referrer) {
  if (!current.has(referrer)) return undefined;
  return Promise.resolve().then(() =>
    Load.attempt((load) => evaluate(link(load.find(specifier, referrer), load), load)),
  );
}

module.exports = { importDynamically, importModule, reloadModule };
