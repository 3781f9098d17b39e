'use strict';
// --test-global-setup: a module whose functions run before the first test and after the last.

const { validateFunction } = require('../../agent/validate');
const { resolve } = require('../modules/path');
const { urlOfPath } = require('../url/file_url_text');

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
function importFile(path) {
  return require('../loader/esm').importDynamically(urlOfPath(path), path);
}

/**
 * Runs the module's setup, if there is a module, and gives its teardown.
 * @param {string | undefined} path
 * @param {string} cwd
 * @returns {Promise<() => unknown>}
 */
async function setUp(path, cwd) {
  const found = path === undefined ? {} : await importFile(resolve(cwd, path));
  const { globalSetup = () => {}, globalTeardown = () => {} } = found;
  validateFunction(globalSetup, 'globalSetupModule.globalSetup');
  validateFunction(globalTeardown, 'globalSetupModule.globalTeardown');
  await globalSetup();
  return globalTeardown;
}

module.exports = { importFile, setUp };
