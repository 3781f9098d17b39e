'use strict';

const { parseExpressionAt } = require('acorn');
const { sourceAt } = require('../../engine/source_binding');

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
    const start = text.slice(0, Number(column) - 1).search(/[\w$.]*$/);
    const options = /** @type {const} */ ({
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
    });
    return text.slice(start, parseExpressionAt(text, start, options).end);
  } catch {
    return undefined;
  }
}

module.exports = { textOfCurrentCall };
