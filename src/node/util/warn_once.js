'use strict';

/** @type {Set<string>} */
const given = new Set();

/**
 * One of Node's own warnings, which a thread gives only once.
 * @param {string} message
 * @param {string} [deprecationCode]
 */
function warnOnce(message, deprecationCode) {
  if (given.has(deprecationCode ?? message)) return;
  given.add(deprecationCode ?? message);
  const type = deprecationCode ? 'DeprecationWarning' : 'Warning';
  require('../modules/process').emitWarning(message, type, deprecationCode);
}

/**
 * Node warns of some deprecated calls only if the program makes them, and not a package.
 * @param {string} message
 * @param {string} deprecationCode
 */
function warnOutsidePackages(message, deprecationCode) {
  if (given.has(deprecationCode)) return;
  const { originOf } = require('../../engine/errors/errors_binding');
  if (!originOf(new Error())?.file.includes('/node_modules/')) warnOnce(message, deprecationCode);
}

module.exports = { warnOnce, warnOutsidePackages };
