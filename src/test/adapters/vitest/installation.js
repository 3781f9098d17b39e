'use strict';
// The parts of the project's Vitest. Most are in files whose names change with each release, so a
// part is found by the name that it has within its file.

const { isFolder, readSource } = require('../../../node/loader/loader_binding');
const { readdirSync } = /** @type {any} */ (require('../../../node/modules/fs'));

/** @import { Package } from '../common/packages' */

class Installation {
  /** The file and the export of each name. @type {Map<string, [string, string]>} */
  #parts = new Map();

  /** @param {Package} installed */
  constructor(installed) {
    this.package = installed;
    this.major = installed.major;
  }

  #listParts() {
    const folders = ['chunks/', 'vendor/', ''].map((name) => `${this.package.folder}/dist/${name}`);
    for (const folder of folders.filter(isFolder)) {
      for (const name of readdirSync(folder)) {
        if (!name.endsWith('.js')) continue;
        const text = readSource(folder + name);
        const list = /^\nexport {(.*)};/.exec(text.slice(text.lastIndexOf('\nexport {')))?.[1];
        for (const item of list?.split(',') ?? []) {
          const [local, exported = local] = item.trim().split(' as ');
          if (!this.#parts.has(local)) this.#parts.set(local, [folder + name, exported]);
        }
      }
    }
  }

  /** @param {string} name */
  has(name) {
    if (this.#parts.size === 0) this.#listParts();
    return this.#parts.has(name);
  }

  /**
   * @param {string} name
   * @returns {any}
   */
  part(name) {
    const [file, exported] = (this.has(name) && this.#parts.get(name)) || [];
    if (file && exported) return this.package.load(file)[exported];
    throw new Error(
      `gyre test cannot run Vitest ${this.package.manifest.version}: it has no ${name}`,
    );
  }

  /** @param {string} name one of the packages that Vitest is made of */
  async #import(name) {
    const { importDynamically } = require('../../../node/loader/esm');
    return /** @type {any} */ (
      await importDynamically(name, `${this.package.folder}/package.json`)
    );
  }

  /** What `import 'vitest'` gives. */
  api() {
    return this.package.load('./dist/index.js');
  }

  /**
   * @param {object} config
   * @param {import('./modules').Modules} modules
   */
  makeRunner(config, modules) {
    const load = (/** @type {string} */ file) => modules.import(file);
    const loader = { executeId: load, executeFile: load, import: load };
    const traces = this.has('Traces') && new (this.part('Traces'))({ enabled: false });
    return this.part('resolveTestRunner')(config, loader, traces);
  }

  /**
   * Gives the file's task, with its results.
   * @param {string} file
   * @param {object} runner
   */
  async startTests(file, runner) {
    const start =
      this.major < 5 ? (await this.#import('@vitest/runner')).startTests : this.part('startTests');
    return (await start([file], runner))[0];
  }

  /**
   * A copy of the object in which each function is a mock.
   * @param {object} object
   * @param {'automock' | 'autospy'} type
   */
  mockObject(object, type) {
    const { spyOn, createMockInstance } = this.package.load('./dist/spy.js');
    const globalConstructors = { Object, Error, Function, RegExp, Symbol, Array, Map };
    const { dependencies } = this.package.manifest;
    if (dependencies['@vitest/mocker']) {
      const { mockObject } = this.package.dependency('@vitest/mocker').load('./dist/index.js');
      return mockObject({ globalConstructors, spyOn, createMockInstance, type }, object, {});
    }
    // Before 2.1 it is a method of Vitest's own mocker, which puts itself in the place of gyre's.
    const { __vitest_mocker__: value } = /** @type {any} */ (globalThis);
    const { mocker } = new (this.part('VitestExecutor'))({ root: '/' });
    Object.defineProperty(globalThis, '__vitest_mocker__', { value });
    return Object.assign(mocker, { spyModule: { spyOn } }).mockObject(object);
  }
}

module.exports = { Installation };
