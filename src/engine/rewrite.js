'use strict';
// What every rewrite of a user's source shares. A rewrite keeps line numbers, and marks its changes
// so that Function.prototype.toString can undo them (see repairs/to_string.c).

const acorn = require('acorn');

/** @typedef {'script' | 'module' | 'commonjs'} SourceKind */

/**
 * The syntax tree; `undefined` for a syntax error, which the engine will report.
 * @param {string} text
 * @param {SourceKind} kind
 * @param {Partial<import('acorn').Options>} [options]
 */
function parse(text, kind, options) {
  try {
    return acorn.parse(text, { ecmaVersion: 'latest', sourceType: kind, ...options });
  } catch {
    return undefined;
  }
}

/**
 * Code to add. It holds no line break.
 * @param {string} code
 */
function inserted(code) {
  return `\t/*\x01*/${code}/*\x02*/`;
}

/**
 * What stands in for code that is taken out: tokens on one line, with no comment among them.
 * @param {string} code
 */
function removed(code) {
  return `\t/*\x03${code}\x04*/`;
}

module.exports = { parse, inserted, removed };
