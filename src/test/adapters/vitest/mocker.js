'use strict';
// What `vi.mock()` and its relatives call.

const { isFile } = require('../../../node/loader/loader_binding');
const { findSource } = require('../../../node/loader/resolve_typescript');
const { basename, dirname, join } = require('../../../node/modules/path');
const { asModule, isWaitingFor } = require('./modules');

/** @import { Loaded, Modules } from './modules' */

/**
 * @typedef {object} Mock
 * @property {string} specifier
 * @property {Function | { spy?: boolean }} [how] a factory, or options
 */

/**
 * Reading an export that the factory has left out is an error, as in Vitest.
 * @param {any} made
 * @param {string} specifier
 */
function strictExports(made, specifier) {
  if (typeof made !== 'object' || made === null || Array.isArray(made)) {
    throw new TypeError(`The factory of vi.mock("${specifier}") must return an object of exports`);
  }
  return new Proxy(made, {
    get(target, name) {
      if (name === '__esModule') return true;
      if (name in target || name === 'then' || typeof name === 'symbol') return target[name];
      throw new Error(`[vitest] No "${name}" export is defined on the "${specifier}" mock`);
    },
  });
}

class Mocker {
  /** Settles once each call so far has taken effect. @type {Promise<unknown>} */
  registered = Promise.resolve();
  /** @type {Map<string, Mock>} */
  #mocks = new Map();
  /** The mocks whose factories are running, the latest last. @type {Loaded[]} */
  #making = [];
  #vitest;
  #root;
  #modules;

  /**
   * @param {import('./installation').Installation} vitest
   * @param {import('./config').Config} config
   * @param {Modules} modules
   */
  constructor(vitest, { root }, modules) {
    this.#vitest = vitest;
    this.#root = root;
    this.#modules = modules;
    modules.mocker = this;
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   * @param {Mock} [mock]
   */
  #register(specifier, importer, mock) {
    this.registered = this.#modules.resolve(specifier, importer).then(({ id }) => {
      if (mock) this.#mocks.set(id, mock);
      else this.#mocks.delete(id);
      this.#modules.loaded.delete(`mock:${id}`);
    });
  }

  /**
   * The module in a `__mocks__` folder: beside a file of the project, or at its root for any other.
   * @param {string} id
   * @param {string} specifier
   */
  #findRedirect(id, specifier) {
    if (!isFile(id) || id.includes('/node_modules/')) {
      return findSource(join(this.#root, '__mocks__', specifier.replace(/^node:/, '')), [
        '.js',
        '.ts',
        '.jsx',
        '.tsx',
        '.mjs',
        '.mts',
        '.cjs',
        '.cts',
      ]);
    }
    return [join(dirname(id), '__mocks__', basename(id))].find(isFile);
  }

  /**
   * @param {string} id
   * @param {Mock} mock
   * @param {Loaded} [module]
   */
  async #make(id, { specifier, how }, module = { importers: new Set() }) {
    if (typeof how === 'function') {
      this.#making.push(module);
      try {
        return strictExports(await how(), specifier);
      } finally {
        this.#making.splice(this.#making.indexOf(module), 1);
      }
    }
    const redirect = how?.spy ? undefined : this.#findRedirect(id, specifier);
    if (redirect) return this.#modules.load(redirect, module);
    const actual = await this.#modules.load(id, module);
    return asModule({ ...this.mockObject(actual, undefined, how?.spy ? 'autospy' : 'automock') });
  }

  /**
   * The exports of the module's mock. There are none if it has no mock, or if that mock is being
   * made from the module that asks.
   * @param {string} id
   * @param {Loaded} [waiter]
   */
  load(id, waiter) {
    const mock = this.#mocks.get(id);
    return (
      mock &&
      this.#modules.load(`mock:${id}`, waiter, async (module) => {
        module.exports = await this.#make(id, mock, module);
      })
    );
  }

  /**
   * What a factory imports is awaited by its mock, although the code is in another module.
   * @param {Loaded} [module] the one whose code imports
   */
  waiterFor(module) {
    const mock = this.#making.at(-1);
    return mock && (!module || module.evaluated || isWaitingFor(module, mock)) ? mock : module;
  }

  // Vitest calls the rest.

  /**
   * @param {string} specifier
   * @param {string} importer
   * @param {Mock['how']} how
   */
  queueMock(specifier, importer, how) {
    this.#register(specifier, importer, { specifier, how });
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   */
  queueUnmock(specifier, importer) {
    this.#register(specifier, importer);
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   */
  importActual(specifier, importer) {
    return this.#modules.import(specifier, importer, { isActual: true });
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   */
  async importMock(specifier, importer) {
    const { id } = await this.#modules.resolve(specifier, importer);
    return (await this.load(id)) ?? this.#make(id, { specifier });
  }

  /**
   * @param {object} object
   * @param {undefined} [_]
   * @param {'automock' | 'autospy'} [type]
   */
  mockObject(object, _, type = 'automock') {
    return this.#vitest.mockObject(object, type);
  }

  getMockContext() {
    return {};
  }
}

module.exports = { Mocker };
