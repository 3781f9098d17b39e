'use strict';
// Runs the project's modules as Vitest does: each as a function, with exports that can be replaced.

const { requirePublicBuiltin } = require('../../../node/loader/builtins');
const { importDynamically } = require('../../../node/loader/esm');
const { compile } = require('../../../node/loader/loader_binding');
const { resolveSpecifier } = require('../../../node/loader/resolve_import');
const { createRequire } = require('../../../node/modules/module');
const { dirname, join } = require('../../../node/modules/path');
const { urlOfPath } = require('../../../node/url/file_url_text');
const { metaEnv } = require('./environment');
const { globsOf } = require('./glob');
const { rewrite } = require('./rewrite');
const { compilerOptionsOf, loaderOf, readModule, resolveId } = require('./sources');

/** @import { Config } from './config' */

/**
 * Vitest reads and resets `promise`, `exports`, `evaluated` and `importers`.
 * @typedef {object} Loaded
 * @property {Promise<void>} [promise]
 * @property {any} [exports]
 * @property {boolean} [evaluated]
 * @property {Set<Loaded>} importers those that are waiting for it
 */

/** @param {object} [object] */
function asModule(object = {}) {
  return Object.defineProperties(object, {
    __esModule: { value: true },
    [Symbol.toStringTag]: { value: 'Module' },
  });
}

/**
 * Gives a module the members of another object, as they are at each moment.
 * @param {object} exports
 * @param {any} source
 */
function forward(exports, source) {
  if (Object(source) !== source || Array.isArray(source)) return;
  for (const key in source) {
    if (key === '__esModule' || key === 'module.exports' || Object.hasOwn(exports, key)) continue;
    Object.defineProperty(exports, key, {
      get: () => source[key],
      enumerable: true,
      configurable: true,
    });
  }
}

/**
 * @param {any} exports
 * @param {any} value what `require` would give
 */
function exportWhole(exports, value) {
  exports.default = value?.__esModule && 'default' in value ? value.default : value;
  forward(exports, value);
}

/**
 * @param {Loaded} waiter
 * @param {Loaded} module
 */
function isWaitingFor(waiter, module) {
  const waiting = new Set([module]);
  for (const each of waiting) for (const importer of each.importers) waiting.add(importer);
  return waiting.has(waiter);
}

class Modules {
  /** By id. A mock's begins with "mock:". @type {Map<string, Loaded>} */
  loaded = new Map();
  /** The imports whose ids are not known yet. @type {Set<object>} */
  resolving = new Set();
  /** What to give in place of a package. @type {(name: string) => object | undefined} */
  standIns = () => undefined;
  /** @type {import('./mocker').Mocker | undefined} */
  mocker;
  /** @type {Map<string, Function>} */
  #compiled = new Map();
  #vitest;
  #config;
  #testFile;

  /**
   * @param {import('./installation').Installation} vitest
   * @param {Config} config
   * @param {string} [testFile]
   */
  constructor(vitest, config, testFile) {
    this.#vitest = vitest;
    this.#config = config;
    this.#testFile = testFile;
  }

  /**
   * @param {string} specifier
   * @param {string} [importer] a path
   * @param {{ waiter?: Loaded, isActual?: boolean }} [options]
   */
  async import(
    specifier,
    importer = join(this.#config.root, '[vitest]'),
    { waiter, isActual } = {},
  ) {
    const standIn = this.standIns(specifier);
    if (standIn) return standIn;
    const request = {};
    this.resolving.add(request);
    const { id, exists } = await this.resolve(specifier, importer).finally(() =>
      this.resolving.delete(request),
    );
    waiter = this.mocker?.waiterFor(waiter) ?? waiter;
    const mock = isActual ? undefined : await this.mocker?.load(id, waiter);
    if (mock) return mock;
    if (exists) return this.load(id, waiter);
    const message = `Cannot find module '${specifier}' imported from ${importer}`;
    throw Object.assign(new Error(message), { code: 'ERR_MODULE_NOT_FOUND' });
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   */
  async resolve(specifier, importer) {
    await this.mocker?.registered;
    return resolveId(specifier, importer, this.#config);
  }

  /**
   * The exports of a module, which runs once. In a cycle they are those that it has so far.
   * @param {string} id
   * @param {Loaded} [waiter]
   * @param {(module: Loaded) => Promise<void>} [run] sets its `exports`
   */
  async load(id, waiter, run = (module) => this.#run(id, module)) {
    const module = this.loaded.get(id) ?? { importers: new Set() };
    this.loaded.set(id, module);
    if (module.evaluated || (waiter && module.promise && isWaitingFor(module, waiter)))
      return module.exports;
    if (waiter) module.importers.add(waiter);
    try {
      await (module.promise ??= Promise.resolve(module).then(run));
    } finally {
      if (waiter) module.importers.delete(waiter);
    }
    module.evaluated = true;
    return module.exports;
  }

  /** As in Node, a built-in's named exports change only when they are asked to. */
  syncBuiltins() {
    for (const [id, { exports }] of this.loaded) {
      if (id.startsWith('node:') && exports) Object.assign(exports, exports.default);
    }
  }

  /**
   * @param {string} id
   * @param {Loaded} module
   */
  async #run(id, module) {
    const exports = (module.exports = asModule());
    if (id.startsWith('node:')) {
      Object.assign(exports, requirePublicBuiltin(id), { default: requirePublicBuiltin(id) });
      return;
    }
    const loader = loaderOf(id, this.#config);
    if (loader === 'vite') return this.#runAsVite(id, module);
    try {
      if (loader === 'require') exportWhole(exports, createRequire(id)(id));
      else forward(exports, await importDynamically(id.startsWith('/') ? urlOfPath(id) : id, id));
    } catch (/** @type {any} */ cause) {
      const [, name] = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id) ?? [];
      if (!name || !/native|WebAssembly/i.test(cause?.message)) throw cause;
      throw new Error(`gyre test cannot run ${name}, which needs native code`, { cause });
    }
  }

  /**
   * @param {string} id
   * @param {Loaded} module
   */
  async #runAsVite(id, module) {
    const { exports } = module;
    const path = id.startsWith('/') ? id.split('?')[0] : join(this.#config.root, '[plugin]');
    if (!this.#compiled.has(id)) {
      const source = await readModule(id, this.#config);
      if ('value' in source) return exportWhole(exports, source.value);
      const name = source.isAsWritten ? path : id.replaceAll('\0', '');
      const injected =
        /\.[jt]sx$/.test(path) && (this.#config.esbuild?.jsxInject ?? this.#config.oxc?.jsxInject);
      const text = injected ? `${source.text}\n${injected}` : source.text;
      this.#compiled.set(
        id,
        compile(name, rewrite(name, text, compilerOptionsOf(path, this.#config))),
      );
    }
    const requireAsNode = createRequire(path);
    const require = Object.assign(
      (/** @type {string} */ name) => this.standIns(name) ?? requireAsNode(name),
      requireAsNode,
    );
    const commonJs = { exports };
    const load = (/** @type {unknown} */ name) => this.import(`${name}`, path, { waiter: module });
    const run = this.#compiled.get(id)?.(exports, require, commonJs, path, dirname(path));
    await run({ load, import: load, meta: this.#metaOf(path, load) });
    if (commonJs.exports !== exports) exportWhole(exports, commonJs.exports);
  }

  /**
   * @param {string} path
   * @param {(specifier: string) => Promise<any>} load
   */
  #metaOf(path, load) {
    const url = urlOfPath(path);
    return {
      url,
      filename: path,
      dirname: dirname(path),
      env: metaEnv,
      vitest: path === this.#testFile ? this.#vitest.api() : undefined,
      resolve: (/** @type {string} */ specifier) => resolveSpecifier(specifier, url, false),
      ...globsOf(path, this.#config, load),
    };
  }
}

module.exports = { Modules, asModule, isWaitingFor };
