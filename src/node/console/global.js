'use strict';
// What the global console does when src/web/console/console_binding.c cannot print by itself.

const { streamPrinter, writeIgnoringErrors } = require('./printer');
const { tryWrite } = require('../../agent/agent_binding');
const {
  needsProcessStream,
  setIndented,
  useProcessStream,
} = require('../../web/console/console_binding');
const { consoleMethods } = require('../../web/console/methods');
const process = require('../modules/process');

/** @type {Map<number, unknown>} What the program has put in `console._stdout` and `_stderr`. */
const replacements = new Map();

/**
 * @param {1 | 2} number
 * @returns {any}
 */
function getStream(number) {
  return replacements.get(number) ?? (number === 1 ? process.stdout : process.stderr);
}

/**
 * @param {1 | 2} number
 * @param {unknown} stream
 */
function setStream(number, stream) {
  replacements.set(number, stream);
  useProcessStream(number);
}

/** @param {1 | 2} number */
function directWriter(number) {
  /** @param {string} text */
  const write = (text) =>
    tryWrite(number, text) < 0 && writeIgnoringErrors(getStream(number), text);
  return { write };
}

const direct = { 1: directWriter(1), 2: directWriter(2) };

/**
 * Until a program asks for a standard stream, it cannot have patched it: so none is made, unless
 * there is a failure for it to report.
 * @param {1 | 2} number
 */
function streamOf(number) {
  return needsProcessStream(number) ? getStream(number) : direct[number];
}

const printer = streamPrinter({ streamOf });

module.exports = {
  ...consoleMethods({ ...printer, onIndent: setIndented }),
  /** @param {string} text */
  printToStderr: (text) => printer.write(2, text),
  getStream,
  setStream,
};
