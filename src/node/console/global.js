'use strict';
// What the global console does when src/web/console/console_binding.c cannot print by itself.

const { streamPrinter, writeIgnoringErrors } = require('./printer');
const { tryWrite } = require('../../agent/agent_binding');
const { needsProcessStream, setIndented } = require('../../web/console/console_binding');
const { consoleMethods } = require('../../web/console/methods');
const process = require('../modules/process');

/**
 * Until a program asks for a standard stream, it cannot have patched it: so none is made, unless
 * there is a failure for it to report.
 * @param {1 | 2} number
 */
function streamOf(number) {
  const stream = () => (number === 1 ? process.stdout : process.stderr);
  if (needsProcessStream(number)) return stream();
  /** @param {string} text */
  const write = (text) => tryWrite(number, text) < 0 && writeIgnoringErrors(stream(), text);
  return { write };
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
