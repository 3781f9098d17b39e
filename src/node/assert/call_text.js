'use strict';

const { parseExpressionAt } = require('acorn');
const { readFileSync } = require('../modules/fs');

/**
 * The source of the call that the program is making into gyre, such as "assert.ok(x > 1)".
 * `undefined` if the file cannot be read, or the call goes on past its line.
 */
function textOfCurrentCall() {
  const frame = /^ {4}at (?!.*gyre:)(?:.* \()?(?:file:\/\/)?(\/.*):(\d+):(\d+)\)?$/m;
  const [, path, line, column] = frame.exec(`${new Error().stack}`) ?? [];
  try {
    const text = readFileSync(path, 'utf8').split('\n')[Number(line) - 1];
    const start = text.slice(0, Number(column) - 1).search(/[\w$.]*$/);
    const { end } = parseExpressionAt(text, start, {
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
    });
    return text.slice(start, end);
  } catch {
    return undefined;
  }
}

module.exports = { textOfCurrentCall };
