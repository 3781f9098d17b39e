'use strict';
// ES modules that a program links and evaluates by itself, in any context.

const { codedError, invalidArgType, invalidArgValue, invalidThis } = require('../../agent/errors');
const validate = require('../../agent/validate');
const { graphOf } = require('../../engine/modules/module_map');
const { cachedDataOf, isCachedDataOf, readLimits, readPlace } = require('./compiling');
const { isContext, realmOf } = require('./contexts');
const { importerFor } = require('./importers');
const graph = require('./module_graph');
const { mainRealm } = require('./vm_binding');

const { instantiate, stateOf, states, wrongStatus } = graph;

/** @import { Module as Record } from '../../engine/modules/modules_binding' */
/** @typedef {typeof import('../../engine/modules/modules_binding')} Binding */

/** @type {WeakMap<object, { made: number, binding: Binding }>} By the realm. */
const makers = new WeakMap();

/**
 * @param {any} self
 * @param {string} [className]
 */
function ownState(self, className = 'Module') {
  if (!states.has(self)) throw invalidThis(className);
  return stateOf(self);
}

/** @param {any} context */
function realmOfOption(context) {
  if (context === undefined) return mainRealm;
  validate.validateObject(context, 'context');
  if (!isContext(context)) throw invalidArgType('options.context', 'vm.Context', context);
  return realmOf(context);
}

/**
 * @param {graph.State} state
 * @param {ReturnType<typeof readLimits>} limits
 * @returns {Promise<void>}
 */
function evaluateWithin(state, limits) {
  const { record, realm } = state;
  for (const member of graph.idleGraphOf(record).map(stateOf)) {
    member.prepare?.();
    member.prepare = undefined;
  }
  /** @type {Promise<void> | undefined} */
  let evaluation;
  try {
    // Waiting for a promise of the context would take one of its jobs, which may never run.
    const start = () => (evaluation = record.evaluate());
    const startAndFollow = () => (evaluation = new Promise((...ends) => start().then(...ends)));
    return realm.run(realm.keepsJobs ? startAndFollow : start, ...limits);
  } catch (error) {
    evaluation?.catch(() => {});
    state.failure = { error };
    throw error;
  }
}

class Module {
  /**
   * @param {{ identifier?: string, context?: object }} options
   * @param {(binding: Binding, identifier: string) => Record} make
   */
  constructor(options, make) {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    validate.validateObject(options, 'options');
    const { context } = options;
    const realm = realmOfOption(context);
    const maker = makers.get(realm) ?? {
      made: 0,
      binding: realm.load('engine/modules/modules_binding'),
    };
    makers.set(realm, maker);
    const { identifier = `vm:module(${maker.made++})` } = options;
    validate.validateString(identifier, 'options.identifier');

    const record = make(maker.binding, identifier);
    /** @type {graph.State} */
    const state = { record, realm, identifier, context, linkStatus: 'unlinked' };
    states.set(this, state).set(record, state);
  }

  get identifier() {
    return ownState(this).identifier;
  }

  get context() {
    return ownState(this).context;
  }

  get status() {
    const { record, linkStatus, failure } = ownState(this);
    if (failure || record.failure()) return 'errored';
    if (record.isRunning()) return 'evaluating';
    return record.hasBegun() ? 'evaluated' : linkStatus;
  }

  get error() {
    const state = ownState(this);
    const failure = state.failure ?? state.record.failure();
    if (!failure) throw wrongStatus('be errored');
    return failure.error;
  }

  get namespace() {
    const { record, linkStatus } = ownState(this);
    if (linkStatus !== 'linked') throw wrongStatus('not be unlinked or linking');
    return record.namespace();
  }

  /** @param {Function} linker */
  async link(linker) {
    const state = ownState(this);
    validate.validateFunction(linker, 'linker');
    if (this.status === 'linked') {
      throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    }
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    await graph.linkImports(this, linker, new Set());
    state.linkStatus = 'unlinked'; // It stays so if an import is missing.
    instantiate(state.record);
  }

  /**
   * Without a top-level `await`, the promise is settled when this returns.
   * @param {{ timeout?: number, breakOnSigint?: boolean }} [options]
   */
  evaluate(options = {}) {
    try {
      const state = ownState(this);
      const limits = readLimits(options);
      if (state.linkStatus !== 'linked' || state.record.isRunning())
        throw wrongStatus('be one of linked, evaluated, or errored');
      if (state.failure) throw state.failure.error;
      return evaluateWithin(state, limits);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { identifier, context } = ownState(this);
    const { name } = this.constructor;
    if (depth < 0) return `[${name}]`;
    const Named = Object.defineProperty(class {}, 'name', { value: name });
    const shown = Object.assign(new Named(), { status: this.status, identifier, context });
    return inspect(shown, { ...options, customInspect: false });
  }
}

class SourceTextModule extends Module {
  #code;
  /** @type {readonly {specifier: string}[]} */
  #requests;
  #specifiers;

  /**
   * @param {string} code
   * @param {any} [options]
   */
  constructor(code, options = {}) {
    validate.validateString(code, 'sourceText');
    validate.validateObject(options, 'options');
    const { initializeImportMeta, importModuleDynamically: load, cachedData } = options;
    const place = readPlace(options);
    if (initializeImportMeta !== undefined)
      validate.validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    if (cachedData && !isCachedDataOf(code, cachedData)) {
      const message = 'cachedData buffer was rejected';
      throw codedError(Error, 'ERR_VM_MODULE_CACHED_DATA_REJECTED', message);
    }
    super(options, ({ parseModule }, name) => {
      const importer = importerFor(load, name, () => this);
      return parseModule(name, code, ...place, importer);
    });

    const state = stateOf(this);
    state.prepare = () => initializeImportMeta?.(state.record.meta, this);
    const requests = Array.from(state.record.requests, ({ specifier, attributes: given }) => {
      const attributes = Object.freeze({ __proto__: null, ...given });
      return Object.freeze({ __proto__: null, specifier, attributes, phase: 'evaluation' });
    });
    this.#code = code;
    this.#requests = Object.freeze(requests);
    this.#specifiers = Object.freeze(requests.map(({ specifier }) => specifier));
  }

  get moduleRequests() {
    return this.#requests;
  }

  get dependencySpecifiers() {
    return this.#specifiers;
  }

  hasTopLevelAwait() {
    return ownState(this, 'SourceTextModule').record.hasTopLevelAwait;
  }

  hasAsyncGraph() {
    const { record, linkStatus } = ownState(this, 'SourceTextModule');
    if (linkStatus !== 'linked') throw wrongStatus('be instantiated');
    return [...graphOf(record)].some((member) => member.hasTopLevelAwait);
  }

  /** @param {Module[]} modules */
  linkRequests(modules) {
    const { record } = ownState(this, 'SourceTextModule');
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    validate.validateArray(modules, 'modules');
    const records = modules.map((module) => stateOf(graph.checkedDependency(this, module)).record);
    if (records.length !== record.requests.length) {
      const message = `Expected ${record.requests.length} modules, got ${records.length}`;
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
    }
    record.link(records);
  }

  instantiate() {
    const { record } = ownState(this, 'SourceTextModule');
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    if (!record.dependencies) throw graph.linkFailure('module is not linked');
    instantiate(record);
  }

  createCachedData() {
    if (!['evaluating', 'evaluated', 'errored'].includes(this.status))
      return cachedDataOf(this.#code);
    const message = 'Cached data cannot be created for a module which has been evaluated';
    throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', message);
  }
}

class SyntheticModule extends Module {
  /** @type {import('../../engine/modules/modules_binding').Namespace} */
  #values = Object.create(null);

  /**
   * @param {string[]} names
   * @param {() => void} evaluate
   * @param {any} [options]
   */
  constructor(names, evaluate, options = {}) {
    if (!Array.isArray(names) || names.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', names);
    }
    const seen = new Set();
    const repeated = names.find((name) => seen.has(name) || !seen.add(name));
    if (repeated !== undefined)
      throw invalidArgValue(`exportNames.${repeated}`, repeated, 'is duplicated');
    validate.validateFunction(evaluate, 'evaluateCallback');
    const run = () => {
      evaluate.call(this);
      return this.#values;
    };
    super(options, ({ makeModule }, identifier) => makeModule(identifier, [...names], run));
    for (const name of names) this.#values[name] = undefined;
    instantiate(stateOf(this).record);
  }

  /**
   * It imports nothing, so it is linked from the start.
   * @returns {any}
   */
  link() {}

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setExport(name, value) {
    const { record } = ownState(this, 'SyntheticModule');
    validate.validateString(name, 'name');
    if (!(name in this.#values))
      throw new ReferenceError(`Export '${name}' is not defined in module`);
    this.#values[name] = value;
    record.setExports([name], this.#values);
  }
}

module.exports = { Module, SourceTextModule, SyntheticModule };
