'use strict';
// Jest 30 finds modules with a native addon, unrs-resolver. gyre's own loader stands in for it.

const { findInOwnPackage, findPath, isRelative } = require('../../../node/loader/resolve_require');
const { resolve } = require('../../../node/modules/path');
const { Package } = require('../common/packages');

/** A custom resolver may pass the addon any of its options. */
const KNOWN_OPTIONS =
  /^(conditionNames|extensions|modules|roots|default\w*Resolver|packageFilter|pathFilter)$/;

/**
 * @param {string} folder
 * @returns {string[]}
 */
function foldersAround(folder) {
  return folder === '/' ? [folder] : [folder, ...foldersAround(resolve(folder, '..'))];
}

class ResolverFactory {
  #conditions;
  #extensions;
  #modules;
  #roots;

  /** @param {Record<string, any>} options */
  constructor(options) {
    const other = Object.keys(options).find((it) => options[it] != null && !KNOWN_OPTIONS.test(it));
    if (other) throw new Error(`gyre test cannot give Jest's resolver the option "${other}"`);
    this.#conditions = options.conditionNames;
    this.#extensions = options.extensions ?? ['.js', '.json', '.node'];
    this.#modules = [options.modules ?? 'node_modules'].flat();
    this.#roots = options.roots ?? [];
  }

  /**
   * @param {string} folder
   * @param {string} request
   */
  #find(folder, request) {
    /** @type {(wanted: string, bases: string[]) => string | undefined} */
    const find = (wanted, bases) => findPath(wanted, bases, this.#extensions, this.#conditions);
    if (request.startsWith('/')) return find(request, []) ?? find(`.${request}`, this.#roots);
    if (isRelative(request)) return find(request, [folder]);
    const own = findInOwnPackage(request, `${folder}/index.js`, this.#conditions);
    if (own?.startsWith('/')) return own;
    const around = foldersAround(folder);
    const bases = this.#modules.flatMap((name) => around.map((it) => resolve(it, name)));
    return find(own ?? request, [...new Set(bases)]);
  }

  /**
   * @param {string} folder
   * @param {string} request
   */
  sync(folder, request) {
    try {
      const path = this.#find(resolve(folder), request);
      return path ? { path } : { error: `Cannot find module '${request}'` };
    } catch (/** @type {any} */ error) {
      return { error: error.message };
    }
  }

  /**
   * @param {string} folder
   * @param {string} request
   */
  async async(folder, request) {
    return this.sync(folder, request);
  }

  /** @param {Record<string, any>} options */
  cloneWithOptions(options) {
    return new ResolverFactory(options);
  }

  /** It has none. */
  clearCache() {}
}

/** @param {Package} jestResolve */
function replaceNativeResolver(jestResolve) {
  Package.find('unrs-resolver', jestResolve.folder)?.replaceWith({ ResolverFactory });
}

module.exports = { replaceNativeResolver };
