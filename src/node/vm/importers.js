'use strict';
// What import() does in the code that vm compiles. Each script, function, module and context has
// an importer, which the engine calls in place of the usual loader.

const { codedError } = require('../../agent/errors');
const { validateFunction } = require('../../agent/validate');

/** @import { Importer } from './vm_binding' */

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** @param {any} answer */
function namespaceOf(answer) {
  if (require('../../agent/inspect/types').isModuleNamespaceObject(answer)) return answer;
  const { stateOf } = require('./module_graph');
  stateOf(answer);
  if (answer.status === 'errored') throw answer.error;
  return answer.namespace;
}

/** @type {Importer} */
async function refuseImport() {
  const message = 'A dynamic import callback was not specified.';
  throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', message);
}

/**
 * @param {any} callback the option `importModuleDynamically`
 * @param {string} filename
 * @param {() => unknown} getReferrer what the callback is told that the import comes from
 * @returns {Importer}
 */
function importerFor(callback, filename, getReferrer) {
  if (callback === undefined) return refuseImport;
  if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) {
    return (specifier, attributes) =>
      require('../loader/esm').importDynamically(specifier, filename, attributes);
  }
  validateFunction(callback, 'options.importModuleDynamically');
  return async (specifier, attributes) => {
    if (!require('../process/options').has('--experimental-vm-modules')) {
      const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
    }
    const given = { __proto__: null, ...attributes };
    return namespaceOf(await callback(specifier, getReferrer(), given, 'evaluation'));
  };
}

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, importerFor };
