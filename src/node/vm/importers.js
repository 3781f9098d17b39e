'use strict';
// The `importModuleDynamically` functions of vm scripts. An import() tells only its script's name,
// so of the scripts that share a name, the last one to be compiled decides.

/** @type {Map<string, Function>} */
const importers = new Map();

/**
 * @param {Function} importer
 * @param {string} specifier
 * @param {object} [attributes]
 */
async function importThrough(importer, specifier, attributes) {
  const answer = await importer(specifier, undefined, { __proto__: null, ...attributes });
  if (require('../../agent/inspect/types').isModuleNamespaceObject(answer)) return answer;
  if (answer instanceof require('./modules').Module) {
    if (answer.status === 'errored') throw answer.error;
    return answer.namespace;
  }
  const message = 'Provided module is not an instance of Module';
  throw require('../../agent/errors').codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', message);
}

module.exports = { importers, importThrough };
