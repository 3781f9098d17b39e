'use strict';
// ES modules that a program links and evaluates by itself, in any context.

const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const validate = require('../../agent/validate');
const { graphOf } = require('../../engine/modules/module_map');
const { realmOf } = require('./contexts');
const { importers } = require('./importers');
const { mainRealm } = require('./vm_binding');

/** @import { Module as Record } from '../../engine/modules/modules_binding' */
/** @typedef {'unlinked' | 'linking' | 'linked'} LinkStatus */

/**
 * @typedef {object} State
 * @property {Record} record the engine's
 * @property {LinkStatus} linkStatus
 * @property {{ error: unknown }} [linkFailure]
 * @property {Promise<Module[]>} [asked] what a linker has answered for its imports
 * @property {() => void} [prepare] called once, when it has been linked
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
/** @type {WeakMap<Record, State>} */
const statesOfRecords = new WeakMap();
/** @type {WeakMap<object, { made: number, binding: ReturnType<typeof mainRealm.modules> }>} */
const makers = new WeakMap();

/** @param {any} module */
function stateOf(module) {
  const state = states.get(module);
  if (state) return state;
  throw codedError(
    Error,
    'ERR_VM_MODULE_NOT_MODULE',
    'Provided module is not an instance of Module',
  );
}

/** @param {string} wanted */
function wrongStatus(wanted) {
  return codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status must ${wanted}`);
}

/**
 * @param {Module} importer
 * @param {any} module
 * @returns {Module}
 */
function checkedDependency(importer, module) {
  stateOf(module);
  if (module.context === importer.context) return module;
  const message = 'Linked modules must use the same context';
  throw codedError(Error, 'ERR_VM_MODULE_DIFFERENT_CONTEXT', message);
}

/**
 * The engine can neither link nor evaluate a graph while a part of it is on the stack.
 * @param {Record} root
 */
function idleGraphOf(root) {
  const graph = [...graphOf(root)];
  if (graph.some((record) => record.isRunning())) throw wrongStatus('not be evaluating');
  return graph;
}

/** @param {Record} root */
function instantiate(root) {
  const graph = idleGraphOf(root);
  const open = graph.find(({ requests, dependencies }) => requests.length > 0 && !dependencies);
  if (open) {
    const message = `request for '${open.requests[0].specifier}' can not be resolved: its module is not linked`;
    throw codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);
  }
  root.bind();
  for (const record of graph) {
    const state = /** @type {State} */ (statesOfRecords.get(record));
    if (state.linkStatus === 'linked') continue;
    state.linkStatus = 'linked';
    state.prepare?.();
  }
}

/**
 * Asks the linker for each import of each module in the graph, once.
 * @param {Module} module
 * @param {Function} linker
 * @param {Set<Module>} seen
 */
async function linkImports(module, linker, seen) {
  const state = stateOf(module);
  if (state.linkStatus === 'linked' || seen.has(module)) return;
  seen.add(module);
  state.linkStatus = 'linking';
  state.asked ??= Promise.all(
    state.record.requests.map(async ({ specifier, attributes }) => {
      const found = checkedDependency(module, await linker(specifier, module, { attributes }));
      if (found.status !== 'errored') return found;
      const message = `request for '${specifier}' resolved to an errored module`;
      throw Object.assign(codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message), {
        cause: found.error,
      });
    }),
  );
  try {
    const dependencies = await state.asked;
    state.record.link(dependencies.map((dependency) => stateOf(dependency).record));
    await Promise.all(dependencies.map((dependency) => linkImports(dependency, linker, seen)));
  } catch (error) {
    state.linkFailure = { error };
    throw error;
  }
}

class Module {
  #identifier;
  #context;

  /**
   * @param {{ identifier?: string, context?: object }} options
   * @param {(binding: ReturnType<typeof mainRealm.modules>, identifier: string) => Record} make
   */
  constructor(options, make) {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    validate.validateObject(options, 'options');
    const { context, identifier } = options;
    if (identifier !== undefined) validate.validateString(identifier, 'options.identifier');
    const realm = context === undefined ? mainRealm : realmOf(context);
    const maker = makers.get(realm) ?? { made: 0, binding: realm.modules() };
    makers.set(realm, maker);
    this.#context = context;
    this.#identifier = identifier ?? `vm:module(${maker.made++})`;

    /** @type {State} */
    const state = { record: make(maker.binding, this.#identifier), linkStatus: 'unlinked' };
    states.set(this, state);
    statesOfRecords.set(state.record, state);
  }

  get identifier() {
    return this.#identifier;
  }

  get context() {
    return this.#context;
  }

  get status() {
    const { record, linkStatus, linkFailure } = stateOf(this);
    if (linkFailure || record.failure()) return 'errored';
    if (record.isRunning()) return 'evaluating';
    return record.hasBegun() ? 'evaluated' : linkStatus;
  }

  get error() {
    const { record, linkFailure } = stateOf(this);
    const failure = linkFailure ?? record.failure();
    if (!failure) throw wrongStatus('be errored');
    return failure.error;
  }

  get namespace() {
    const { record, linkStatus } = stateOf(this);
    if (linkStatus !== 'linked') throw wrongStatus('not be unlinked or linking');
    return record.namespace();
  }

  /** @param {Function} linker */
  async link(linker) {
    validate.validateFunction(linker, 'linker');
    if (this.status === 'linked') {
      throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    }
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    await linkImports(this, linker, new Set());
    instantiate(stateOf(this).record);
  }

  /** @param {{ timeout?: number, breakOnSigint?: boolean }} [options] */
  async evaluate(options = {}) {
    validate.validateObject(options, 'options');
    if (options.timeout || options.breakOnSigint)
      throw missingApi("A vm module's timeout or breakOnSigint");
    const { record, linkStatus } = stateOf(this);
    if (linkStatus !== 'linked') throw wrongStatus('be one of linked, evaluated, or errored');
    idleGraphOf(record);
    await record.evaluate();
  }
}

class SourceTextModule extends Module {
  /**
   * @param {string} code
   * @param {any} [options]
   */
  constructor(code, options = {}) {
    validate.validateString(code, 'sourceText');
    validate.validateObject(options, 'options');
    const { lineOffset = 0, initializeImportMeta, importModuleDynamically: load } = options;
    validate.validateInt32(lineOffset, 'options.lineOffset');
    for (const name of ['initializeImportMeta', 'importModuleDynamically']) {
      if (options[name] !== undefined) validate.validateFunction(options[name], `options.${name}`);
    }
    super(options, ({ parseModule }, name) => parseModule(name, code, lineOffset));

    const state = stateOf(this);
    state.prepare = () => initializeImportMeta?.(state.record.meta, this);
    importers.set(
      this.identifier,
      (
        /** @type {string} */ specifier,
        /** @type {unknown} */ _script,
        /** @type {object} */ attributes,
      ) => {
        if (load) return load(specifier, this, attributes, 'evaluation');
        const message = 'A dynamic import callback was not specified.';
        throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', message);
      },
    );
  }

  get moduleRequests() {
    return Array.from(stateOf(this).record.requests, (request) => ({
      ...request,
      phase: 'evaluation',
    }));
  }

  get dependencySpecifiers() {
    return this.moduleRequests.map(({ specifier }) => specifier);
  }

  hasTopLevelAwait() {
    return stateOf(this).record.hasTopLevelAwait;
  }

  hasAsyncGraph() {
    const { record, linkStatus } = stateOf(this);
    if (linkStatus !== 'linked') throw wrongStatus('be instantiated');
    return [...graphOf(record)].some((member) => member.hasTopLevelAwait);
  }

  /** @param {Module[]} modules */
  linkRequests(modules) {
    validate.validateArray(modules, 'modules');
    const { record } = stateOf(this);
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    if (modules.length !== record.requests.length) {
      const message = 'Modules to link must match the requests of the module';
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
    }
    record.link(modules.map((module) => stateOf(checkedDependency(this, module)).record));
  }

  instantiate() {
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    instantiate(stateOf(this).record);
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
    if (new Set(names).size < names.length)
      throw invalidArgValue('exportNames', names, 'has a name twice');
    validate.validateFunction(evaluate, 'evaluateCallback');
    const run = () => {
      evaluate.call(this);
      return this.#values;
    };
    super(options, ({ makeModule }, identifier) => makeModule(identifier, [...names], run));
    for (const name of names) this.#values[name] = undefined;
    instantiate(stateOf(this).record);
  }

  /** It imports nothing, so it is linked from the start. */
  async link() {}

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setExport(name, value) {
    validate.validateString(name, 'name');
    if (!(name in this.#values))
      throw new ReferenceError(`Export '${name}' is not defined in module`);
    this.#values[name] = value;
    stateOf(this).record.setExports([name], this.#values);
  }
}

module.exports = { Module, SourceTextModule, SyntheticModule };
