'use strict';
// Node warns of some deprecated calls only if the program makes them, and not a package.

const { originOf } = require('../../engine/errors/errors_binding');

/** @type {Set<string>} */
const warned = new Set();

/**
 * @param {string} message
 * @param {string} code
 */
function warnOutsidePackages(message, code) {
  if (warned.has(code) || originOf(new Error())?.file.includes('/node_modules/')) return;
  warned.add(code);
  require('../modules/process').emitWarning(message, 'DeprecationWarning', code);
}

module.exports = { warnOutsidePackages };
