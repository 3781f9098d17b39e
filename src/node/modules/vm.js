'use strict';

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const { validateArray, validateObject, validateString } = require('../../agent/validate');
const compiling = require('../vm/compiling');
const contexts = require('../vm/contexts');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER } = require('../vm/importers');
const { Script } = require('../vm/script');
const { mainRealm } = require('../vm/vm_binding');

const { DONT_CONTEXTIFY, createContext, createContextForRun, isContext, realmOf } = contexts;

/** @typedef {import('node:vm').RunningCodeOptions | string} Options */

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** @param {Options} [options] */
function asObject(options) {
  return typeof options === 'string' ? { filename: options } : options;
}

/**
 * @param {string} code
 * @param {Options} [options]
 */
function createScript(code, options) {
  return new Script(code, options);
}

/**
 * @param {string} code
 * @param {Options} [options]
 */
function runInThisContext(code, options) {
  return new Script(code, options).runInThisContext(asObject(options));
}

/**
 * @param {string} code
 * @param {object} context
 * @param {Options} [options]
 */
function runInContext(code, context, options) {
  realmOf(context);
  const given = { ...asObject(options) };
  return new Script(code, given).runInContext(context, given);
}

/**
 * @param {string} code
 * @param {object} [sandbox]
 * @param {Options} [options]
 */
function runInNewContext(code, sandbox, options) {
  return runInContext(code, createContextForRun(sandbox, options), options);
}

/** @param {any} context */
function parsingRealmOf(context) {
  if (context === undefined) return mainRealm;
  if (typeof context !== 'object' || context === null || !isContext(context)) {
    throw invalidArgType('options.parsingContext', 'Context', context);
  }
  return realmOf(context);
}

/**
 * @param {string} code
 * @param {string[]} [parameters]
 * @param {import('node:vm').CompileFunctionOptions} [options]
 */
function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  validateObject(options, 'options');
  validateArray(parameters, 'params');
  for (const [index, name] of parameters.entries()) {
    validateString(name, `params[${index}]`);
    if (!IDENTIFIER.test(name)) throw invalidArgValue(`params[${index}]`, name, 'is not a name');
  }
  /** @type {Function} */
  let compiled;
  const source = compiling.sourceOf(code, options, '', () => compiled);
  const realm = parsingRealmOf(options.parsingContext);
  const { contextExtensions: extensions = [] } = options;
  validateArray(extensions, 'options.contextExtensions');
  const scopes = extensions.map((extension, index) => {
    validateObject(extension, `options.contextExtensions[${index}]`);
    return `with (this[${index}]) `;
  });

  const head = `function () { ${scopes.join('')}return function (${parameters.join(', ')}) {`;
  try {
    compiled = realm.compileBody(...source, head).call(extensions);
  } catch (error) {
    throw compiling.withLineInStack(error);
  }
  compiling.reportCachedData(compiled, code, options);
  return compiled;
}

module.exports = {
  Script,
  compileFunction,
  constants: Object.freeze({
    __proto__: null,
    USE_MAIN_CONTEXT_DEFAULT_LOADER,
    DONT_CONTEXTIFY,
  }),
  createContext,
  createScript,
  isContext,
  measureMemory: (/** @type {any} */ options) => require('../vm/memory').measureMemory(options),
  runInContext,
  runInNewContext,
  runInThisContext,
  ...(require('../process/options').has('--experimental-vm-modules') && require('../vm/modules')),
};
