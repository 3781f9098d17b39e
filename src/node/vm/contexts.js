'use strict';
// Which objects are contexts, and their realms.

const { invalidArgType } = require('../../agent/errors');
const {
  validateBoolean,
  validateObject,
  validateOneOf,
  validateString,
} = require('../../agent/validate');
const { flags } = require('../v8/flags');
const { importerFor } = require('./importers');
const { createRealm } = require('./vm_binding');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** @type {WeakMap<object, import('./vm_binding').Realm>} */
const realms = new WeakMap();

/** @param {any} object */
function isContext(object) {
  if (typeof object !== 'object' || object === null) {
    throw invalidArgType('object', 'object', object);
  }
  return realms.has(object);
}

/** @param {any} object */
function realmOf(object) {
  const realm = isContext(object) && realms.get(object);
  if (!realm) throw invalidArgType('contextifiedObject', 'vm.Context', object);
  return realm;
}

/**
 * @param {any} options
 * @param {string} name
 * @param {string} origin
 * @param {string} codeGeneration these three are the keys of the options
 */
function validateContextOptions(options, name, origin, codeGeneration) {
  validateObject(options, 'options');
  for (const key of [name, origin]) {
    if (options[key] !== undefined) validateString(options[key], `options.${key}`);
  }
  const generation = options[codeGeneration];
  if (generation === undefined) return;
  validateObject(generation, `options.${codeGeneration}`);
  for (const key of ['strings', 'wasm']) {
    const allows = generation[key];
    if (allows !== undefined) validateBoolean(allows, `options.${codeGeneration}.${key}`);
  }
}

/**
 * @param {any} [sandbox]
 * @param {import('node:vm').CreateContextOptions} [options]
 */
function createContext(sandbox = {}, options = {}) {
  const isBare = sandbox === DONT_CONTEXTIFY;
  if (!isBare && isContext(sandbox)) return sandbox;
  validateContextOptions(options, 'name', 'origin', 'codeGeneration');
  validateOneOf(options.microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  const { importModuleDynamically, codeGeneration, microtaskMode } = /** @type {any} */ (options);
  const realm = createRealm(
    isBare ? undefined : sandbox,
    flags.gc,
    microtaskMode === 'afterEvaluate',
    importerFor(importModuleDynamically, '[context]', () => context),
  );
  if (codeGeneration?.strings === false) realm.forbidEval();
  /** @type {any} */
  const context = isBare ? realm.global : sandbox;
  realms.set(context, realm);
  return context;
}

/**
 * The context of runInNewContext(), whose options have other keys.
 * @param {any} sandbox
 * @param {any} [options]
 */
function createContextForRun(sandbox, options) {
  if (typeof options !== 'object' || options === null) return createContext(sandbox);
  validateContextOptions(options, 'contextName', 'contextOrigin', 'contextCodeGeneration');
  const { contextCodeGeneration: codeGeneration, microtaskMode } = options;
  if (microtaskMode !== undefined) validateString(microtaskMode, 'options.microtaskMode');
  return createContext(sandbox, { codeGeneration, microtaskMode });
}

module.exports = { DONT_CONTEXTIFY, createContext, createContextForRun, isContext, realmOf };
