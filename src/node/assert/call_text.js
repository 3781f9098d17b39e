'use strict';

const { parseExpressionAt } = require('acorn');
const { sourceAt } = require('../../engine/modules/source_binding');

const PROGRAM_FRAME = /^ {4}at (?!.*gyre:)(?:.*? \()?(.*):(\d+):(\d+)\)?$/m;

/**
 * The source of the call that the program is making into gyre, such as "assert.ok(x > 1)".
 * `undefined` if it is not at hand, or goes on past its line.
 */
function textOfCurrentCall() {
  const [, file, line, column] = PROGRAM_FRAME.exec(`${new Error().stack}`) ?? [];
  const source = file && sourceAt(file, Number(line));
  if (!source) return undefined;
  try {
    const text = source.text.split('\n')[Number(line) - 1 - source.lineOffset];
    // Tracing moves columns, and leaves only the name to go by.
    const calls = [...text.matchAll(/[\w$.]+\(/g)];
    const call =
      calls.find(({ 0: head, index }) => index + head.length === Number(column)) ??
      calls.find(([head]) => /\b(assert|ok)\($/.test(head));
    if (!call) return undefined;
    const options = /** @type {const} */ ({
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
    });
    return text.slice(call.index, parseExpressionAt(text, call.index, options).end);
  } catch {
    return undefined;
  }
}

module.exports = { textOfCurrentCall };
