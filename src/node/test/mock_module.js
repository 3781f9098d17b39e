'use strict';
// A stand-in for a module, for each import and require() that comes later.

const { codedError } = require('../../agent/errors');
const { validateBoolean, validateObject } = require('../../agent/validate');
const { makeModule } = require('../../engine/modules/modules_binding');
const { Module } = require('../loader/commonjs');
const { modules, substitutes } = require('../loader/esm');
const { builtinIdOf, declaredFormat } = require('../loader/loader_binding');
const { resolveSpecifier } = require('../loader/resolve_import');
const { splitUrl, urlOfPath } = require('../url/file_url_text');

/** @typedef {{ cache?: boolean, defaultExport?: any, namedExports?: object, exports?: any }} Options */

/** What gives the result of require(), by the module's URL. @type {Map<string, () => unknown>} */
const required = new Map();
let madeCount = 0;

/** @type {(request: string, parent: any) => string | undefined} */
function urlOfRequest(request, parent) {
  if (builtinIdOf(request)) return `node:${request.replace(/^node:/, '')}`;
  return request.startsWith('node:')
    ? request
    : urlOfPath(Module._resolveFilename(request, parent));
}

const { _load } = Module;
Module._load = function (/** @type {string} */ request, /** @type {any[]} */ ...rest) {
  const standIn = required.size > 0 && required.get(urlOfRequest(request, rest[0]) ?? '');
  return standIn ? standIn() : Reflect.apply(_load, this, [request, ...rest]);
};

/** @type {<T>(make: () => T) => () => T} */
function once(make) {
  /** @type {[ReturnType<typeof make>] | undefined} */
  let made;
  return () => (made ??= [make()])[0];
}

/** @param {Options} options */
function readExports({ exports, namedExports = {}, ...options }) {
  validateObject(exports ?? namedExports, exports ? 'options.exports' : 'options.namedExports');
  const { default: whole = options.defaultExport, ...named } = exports ?? {};
  const hasDefault = exports ? 'default' in exports : 'defaultExport' in options;
  return { hasDefault, whole, named: exports ? named : namedExports };
}

/**
 * @param {string} specifier
 * @param {string} referrer the file that mocks it
 * @param {Options} options
 */
function mockModule(specifier, referrer, options) {
  validateObject(options, 'options');
  const { cache = false } = options;
  validateBoolean(cache, 'options.cache');
  const { hasDefault, whole, named } = readExports(options);
  const url = resolveSpecifier(specifier, referrer);
  if (required.has(url)) {
    const message = `Cannot mock '${specifier}'. The module is already mocked.`;
    throw codedError(Error, 'ERR_INVALID_STATE', message);
  }

  // CommonJS has one object for both kinds of export.
  const joined = () => Object.assign(hasDefault ? whole : {}, named);
  const exportsOfRequire = () => (hasDefault && Object.keys(named).length === 0 ? whole : joined());
  const isModule = url.startsWith('file:') && declaredFormat(splitUrl(url).path) === 'module';
  const provide = () => {
    const own = `${url}?node-test-mock=${madeCount++}`;
    const values = { ...named };
    if (hasDefault || !isModule) {
      Object.assign(values, { default: isModule ? whole : exportsOfRequire() });
    }
    modules.provide(own, () => makeModule(own, Object.keys(values), () => values));
    return own;
  };
  substitutes.set(url, cache ? once(provide) : provide);
  required.set(url, cache ? once(exportsOfRequire) : exportsOfRequire);
  return { restore: once(() => void (substitutes.delete(url) && required.delete(url))) };
}

module.exports = { mockModule };
