'use strict';
// A stand-in for a module, for each import and require() that comes later.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateBoolean, validateObject } = require('../../agent/validate');
const { makeModule } = require('../../engine/modules/modules_binding');
const { Module, newModule, place } = require('../loader/commonjs');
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

/**
 * Getters among the exports are called anew for each module that is made.
 * @param {Options} options
 */
function readExports(options) {
  const { exports, namedExports = {} } = options;
  if (!('exports' in options)) {
    validateObject(namedExports, 'options.namedExports');
    const named = () => ({ ...namedExports });
    return { hasDefault: 'defaultExport' in options, whole: () => options.defaultExport, named };
  }
  validateObject(exports, 'options.exports');
  const other = ['namedExports', 'defaultExport'].find((name) => name in options);
  if (other)
    throw invalidArgValue('options.exports', exports, `cannot be used with 'options.${other}'`);
  const names = () => Object.keys(exports).filter((name) => name !== 'default');
  const named = () => Object.fromEntries(names().map((name) => [name, exports[name]]));
  return { hasDefault: 'default' in exports, whole: () => exports.default, named };
}

/**
 * A package can give require() another file than it gives `import`.
 * @param {string} specifier
 * @param {string} referrer
 */
function urlForRequire(specifier, referrer) {
  const file = referrer.startsWith('file:') ? splitUrl(referrer).path : referrer;
  try {
    return urlOfRequest(specifier, place(newModule(file), file));
  } catch {
    return undefined; // It is only for `import`.
  }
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
  const exportsOfRequire = () => {
    const [target, values] = [hasDefault ? whole() : {}, named()];
    if (Object.keys(values).length === 0) return target;
    if (Object(target) === target) return Object.assign(target, values);
    throw new Error('Cannot create mock: its default export is no object, and takes no named ones');
  };
  const isModule = url.startsWith('file:') && declaredFormat(splitUrl(url).path) === 'module';
  const provide = () => {
    const own = `${url}?node-test-mock=${madeCount++}`;
    const values = named();
    if (hasDefault || !isModule) {
      Object.assign(values, { default: isModule ? whole() : exportsOfRequire() });
    }
    modules.provide(own, () => makeModule(own, Object.keys(values), () => values));
    return own;
  };
  substitutes.set(url, cache ? once(provide) : provide);
  const urls = [url, urlForRequire(specifier, referrer) ?? url];
  const standIn = cache ? once(exportsOfRequire) : exportsOfRequire;
  for (const each of urls) required.set(each, standIn);
  const restore = () => {
    substitutes.delete(url);
    for (const each of urls) required.delete(each);
  };
  return { restore: once(restore) };
}

module.exports = { mockModule };
