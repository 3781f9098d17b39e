'use strict';
// What the global console does when src/web/console/console_binding.c cannot print by itself.

const { streamPrinter } = require('./printer');
const { write } = require('../../agent/agent_binding');
const { needsProcessStream, setIndented } = require('../../web/console/console_binding');
const { consoleMethods } = require('../../web/console/methods');
const process = require('../modules/process');

/**
 * Until a program asks for a standard stream, it cannot have patched it: so none is made.
 * @param {1 | 2} number
 */
function streamOf(number) {
  if (needsProcessStream(number)) return number === 1 ? process.stdout : process.stderr;
  return { write: (/** @type {string} */ text) => write(number, text) };
}

const printer = streamPrinter({ streamOf });

module.exports = {
  ...consoleMethods({ ...printer, onIndent: setIndented }),
  /** @param {string} text */
  printToStderr: (text) => printer.write(2, text),
  get stdout() {
    return process.stdout;
  },
  get stderr() {
    return process.stderr;
  },
};
