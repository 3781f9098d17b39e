'use strict';
// From a module's name to its compiled source, by way of the embedder's loader.

const { host } = require('../agent/agent_binding');
const { codedError } = require('../agent/errors');
const { originOf } = require('../engine/errors/errors_binding');
const { parseModule } = require('../engine/modules/modules_binding');
const { compileCommonJs } = require('../engine/modules/source_binding');
const { askLoader, parseJson } = require('./supplied_binding');

/**
 * One version of a module.
 * @typedef {object} Source
 * @property {string} name
 * @property {string} [text] of a CommonJS module
 * @property {Function} [body] of a CommonJS module
 * @property {{ exports: any }} [commonJs] once the body has begun, and for JSON and built-ins
 * @property {import('../engine/modules/modules_binding').Module} [module] what `import` links to
 * @property {boolean} [isEsModule]
 */

/**
 * @param {string} name
 * @param {string} [referrer]
 */
function notFound(name, referrer) {
  const from = referrer ? ` imported from ${referrer}` : '';
  return codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find module '${name}'${from}`);
}

/**
 * The result has no part that is "." or "..", so it cannot lead above the loader's names.
 * @param {string} specifier
 * @param {string} referrer
 */
function resolve(specifier, referrer) {
  const parts = /^\.\.?\//.test(specifier) ? referrer.split('/').slice(0, -1) : [];
  for (const part of specifier.split('/')) {
    if (part === '..' && !parts.pop()) throw notFound(specifier, referrer);
    if (part !== '.' && part !== '..') parts.push(part);
  }
  return parts.join('/');
}

/** @type {(name: string, text: string) => Source} */
function asEsModule(name, text) {
  const module = parseModule(name, text);
  Object.assign(module.meta, { url: name, resolve: (specifier = '') => resolve(specifier, name) });
  return { name, module, isEsModule: true };
}

/** @type {(name: string, text: string) => Source} */
const asCommonJs = (name, text) => ({ name, text, body: compileCommonJs(name, text) });

/** @type {(name: string, text: string) => Source} */
const asJson = (name, text) => ({ name, commonJs: { exports: parseJson(name, text) } });

/**
 * Tries CommonJS and then an ES module. If both fail, the error that lies further into the text is
 * thrown, since that reading was the one that its author meant.
 * @type {(name: string, text: string) => Source}
 */
function asEither(name, text) {
  try {
    return asCommonJs(name, text);
  } catch (commonJsError) {
    try {
      return asEsModule(name, text);
    } catch (moduleError) {
      const [a, b] = [originOf(commonJsError), originOf(moduleError)];
      throw a && b && (a.line - b.line || a.column - b.column) > 0 ? commonJsError : moduleError;
    }
  }
}

/** @type {(name: string, referrer?: string) => Source} */
function readBuiltin(name, referrer) {
  const isBuiltin =
    host !== 'browser' && require('../node/loader/loader_binding').builtinIdOf(name);
  if (!isBuiltin) throw notFound(name, referrer);
  const exports = require('../node/loader/builtins').requirePublicBuiltin(name);
  return { name, commonJs: { exports } };
}

/** @type {(name: string, referrer?: string) => Source} */
function read(name, referrer) {
  const text = name.startsWith('node:') ? undefined : askLoader(name);
  if (text === undefined) return readBuiltin(name, referrer);
  if (name.endsWith('.mjs')) return asEsModule(name, text);
  if (name.endsWith('.cjs')) return asCommonJs(name, text);
  return name.endsWith('.json') ? asJson(name, text) : asEither(name, text);
}

module.exports = { read, resolve };
