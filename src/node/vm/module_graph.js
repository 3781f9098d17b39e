'use strict';
// The state of vm's modules, and how a graph of them is linked.

const { codedError } = require('../../agent/errors');
const { graphOf } = require('../../engine/modules/module_map');

/** @import { Module as Record } from '../../engine/modules/modules_binding' */
/** @import { Module } from './modules' */

/**
 * @typedef {object} State
 * @property {Record} record the engine's
 * @property {import('./vm_binding').Realm} realm
 * @property {string} identifier
 * @property {object | undefined} context
 * @property {'unlinked' | 'linking' | 'linked'} linkStatus
 * @property {{ error: unknown }} [failure] one that the record does not know of
 * @property {Promise<Module[]>} [asked] what a linker has answered for its imports
 * @property {() => void} [prepare] called once, before it is evaluated
 */

/** @type {WeakMap<object, State>} By the module, and by its record. */
const states = new WeakMap();

/** @param {any} module */
function stateOf(module) {
  const state = states.get(module);
  if (state) return state;
  const message = 'Provided module is not an instance of Module';
  throw codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', message);
}

/** @param {string} wanted */
function wrongStatus(wanted) {
  return codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status must ${wanted}`);
}

/** @param {string} message */
function linkFailure(message) {
  return codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);
}

/**
 * @param {Module} importer
 * @param {any} module
 * @returns {Module}
 */
function checkedDependency(importer, module) {
  if (stateOf(module).context === importer.context) return module;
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
  if (open === root) throw linkFailure('module is not linked');
  if (open) {
    const request = `request for '${open.requests[0].specifier}'`;
    throw linkFailure(`${request} can not be resolved on module '${open.name}' that is not linked`);
  }
  root.bind();
  for (const record of graph) stateOf(record).linkStatus = 'linked';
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
    state.record.requests.map(async ({ specifier, attributes: given }) => {
      const attributes = { __proto__: null, ...given };
      const answer = await linker(specifier, module, { attributes, assert: attributes });
      const found = checkedDependency(module, answer);
      if (found.status !== 'errored') return found;
      const error = linkFailure(`request for '${specifier}' resolved to an errored module`);
      throw Object.assign(error, { cause: found.error });
    }),
  );
  try {
    const dependencies = await state.asked;
    state.record.link(dependencies.map((dependency) => stateOf(dependency).record));
    await Promise.all(dependencies.map((dependency) => linkImports(dependency, linker, seen)));
  } catch (error) {
    state.failure = { error };
    throw error;
  }
}

module.exports = {
  checkedDependency,
  idleGraphOf,
  instantiate,
  linkFailure,
  linkImports,
  stateOf,
  states,
  wrongStatus,
};
