'use strict';
// The ES modules that a host has loaded, each once.

/** @import { Attributes, Module, Request } from './modules_binding' */

/**
 * Both functions are synchronous, and throw on failure.
 * @typedef {object} ModuleHost
 * @property {(specifier: string, referrer: string, attributes: Attributes) => string} resolve
 * @property {(url: string, attributes: Attributes) => Module} load
 */

class ModuleMap {
  #host;
  /** @type {Map<string, Module>} */
  #modules = new Map();
  /** @type {WeakMap<Module, string>} */
  #urls = new WeakMap();

  /** @param {ModuleHost} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * The module at `url` with all that it imports, ready to evaluate.
   * @param {string} url
   * @param {Attributes} [attributes]
   */
  load(url, attributes = {}) {
    return this.loadImports(this.#get(url, attributes), url);
  }

  /**
   * The same for a module that nothing can import, such as a script within a page.
   * @param {Module} root
   * @param {string} url what its specifiers are relative to
   */
  loadImports(root, url) {
    this.#urls.set(root, url);
    const graph = new Set([root]);
    for (const module of graph) {
      const dependencies =
        module.dependencies ?? module.requests.map((request) => this.#answer(module, request));
      module.link(dependencies);
      for (const dependency of dependencies) graph.add(dependency);
    }
    return root;
  }

  /**
   * Has the module at `url` made in another way than the host's, unless it is loaded already.
   * @param {string} url
   * @param {() => Module} make
   */
  provide(url, make) {
    return this.#get(url, {}, make);
  }

  /** @param {Module} module */
  urlOf(module) {
    return /** @type {string} */ (this.#urls.get(module));
  }

  /**
   * No script is running when an import fails, so its error is given the place of the statement.
   * @param {Module} module
   * @param {Request} request
   */
  #answer(module, { specifier, attributes, line, column }) {
    try {
      return this.#get(this.#host.resolve(specifier, this.urlOf(module), attributes), attributes);
    } catch (error) {
      const { placeError, siteOf } = require('../errors/errors_binding');
      if (!siteOf(error)) placeError(error, module.name, line, column);
      throw error;
    }
  }

  /**
   * @param {string} url
   * @param {Attributes} attributes
   */
  #get(url, attributes, make = () => this.#host.load(url, attributes)) {
    const key = `${attributes.type ?? ''} ${url}`;
    let module = this.#modules.get(key);
    if (!module) {
      module = make();
      this.#modules.set(key, module);
      this.#urls.set(module, url);
    }
    return module;
  }
}

/**
 * A loaded module with all that it imports.
 * @param {Module} root
 */
function graphOf(root) {
  const graph = new Set([root]);
  for (const { dependencies = [] } of graph) {
    for (const dependency of dependencies) graph.add(dependency);
  }
  return graph;
}

module.exports = { ModuleMap, graphOf };
