'use strict';

const mainRealm = require('../../engine/modules/source_binding');
const { invalidArgType, missingApi, missingFunctions } = require('../../agent/errors');
const { validateObject, validateString } = require('../../agent/validate');
const { Context } = require('../vm/context');

/** @typedef {import('node:vm').RunningScriptOptions | string} Options */

/** @type {WeakMap<object, Context>} */
const contexts = new WeakMap();

/** @param {Options} options */
function readOptions(options) {
  const given = typeof options === 'string' ? { filename: options } : options;
  validateObject(given, 'options');
  const { filename = 'evalmachine.<anonymous>', lineOffset = 0, timeout } = given;
  if (timeout !== undefined) throw missingApi("vm's timeout option");
  return { filename, lineOffset: Math.max(0, lineOffset) };
}

/** @param {any} object */
function isContext(object) {
  if (typeof object !== 'function') validateObject(object, 'object');
  return contexts.has(object);
}

/**
 * @param {any} sandbox
 * @param {{ microtaskMode?: string }} [options]
 */
function createContext(sandbox = {}, options = undefined) {
  if (options?.microtaskMode) throw missingApi("vm's microtaskMode option");
  if (!isContext(sandbox)) contexts.set(sandbox, new Context(sandbox));
  return sandbox;
}

/** @param {object} sandbox */
function contextOf(sandbox) {
  const context = contexts.get(sandbox);
  if (!context) throw invalidArgType('contextifiedObject', 'vm.Context', sandbox);
  return context;
}

/**
 * @param {Pick<Context, 'runScript'>} realm
 * @param {unknown} code
 * @param {Options} options
 */
function runIn(realm, code, options = {}) {
  const { filename, lineOffset } = readOptions(options);
  return realm.runScript(filename, `${code}`, lineOffset);
}

/**
 * @param {string} code
 * @param {Options} [options]
 */
function runInThisContext(code, options) {
  return runIn(mainRealm, code, options);
}

/**
 * @param {string} code
 * @param {object} sandbox
 * @param {Options} [options]
 */
function runInContext(code, sandbox, options) {
  return runIn(contextOf(sandbox), code, options);
}

/**
 * @param {string} code
 * @param {object} [sandbox]
 * @param {any} [options]
 */
function runInNewContext(code, sandbox, options) {
  return runInContext(code, createContext(sandbox, options), options);
}

/**
 * @param {string} code
 * @param {string[]} [parameters]
 * @param {import('node:vm').CompileFunctionOptions} [options]
 */
function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  if (options.contextExtensions?.length) throw missingApi("vm's contextExtensions option");
  const realm = options.parsingContext ? contextOf(options.parsingContext) : mainRealm;
  return runIn(realm, `(function (${parameters.join(', ')}) {${code}\n})`, options);
}

class Script {
  #code;
  #place;

  /**
   * @param {string} code
   * @param {Options} [options]
   */
  constructor(code, options = {}) {
    this.#code = `${code}`;
    this.#place = readOptions(options);
    mainRealm.checkScript(this.#place.filename, this.#code, this.#place.lineOffset);
  }

  /** @param {object} [options] */
  runInThisContext(options) {
    return runInThisContext(this.#code, { ...options, ...this.#place });
  }

  /**
   * @param {object} sandbox
   * @param {object} [options]
   */
  runInContext(sandbox, options) {
    return runInContext(this.#code, sandbox, { ...options, ...this.#place });
  }

  /**
   * @param {object} [sandbox]
   * @param {object} [options]
   */
  runInNewContext(sandbox, options) {
    return runInNewContext(this.#code, sandbox, { ...options, ...this.#place });
  }
}

/**
 * @param {string} code
 * @param {Options} [options]
 */
function createScript(code, options) {
  return new Script(code, options);
}

module.exports = {
  Script,
  compileFunction,
  createContext,
  createScript,
  isContext,
  runInContext,
  runInNewContext,
  runInThisContext,
  ...missingFunctions('vm', ['measureMemory']),
};
