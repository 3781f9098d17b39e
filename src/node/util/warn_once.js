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

module.exports = { warnOnce };
