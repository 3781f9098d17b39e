'use strict';
// Node's own command-line options; in a worker, its `execArgv`.

const { inherited } = require('../worker/inherited');

/** @type {string[]} */
const words = inherited?.execArgv ?? require('./process_binding').nodeOptions();

/** @param {string} option */
function has(option) {
  return words.includes(option);
}

/**
 * The values of every `NAME=VALUE` or `NAME VALUE`, in order.
 * @param {string[]} names
 */
function valuesOf(...names) {
  return words.flatMap((word, index) => {
    if (names.includes(word)) return words.slice(index + 1, index + 2);
    return names.includes(word.split('=')[0]) ? [word.slice(word.indexOf('=') + 1)] : [];
  });
}

/**
 * Without those that are about the text of `-e`.
 * @param {string[]} execArgv
 */
function forAnotherProgram(execArgv) {
  return execArgv.filter((word) => word !== '--print' && !word.startsWith('--input-type'));
}

module.exports = { forAnotherProgram, has, valuesOf };
