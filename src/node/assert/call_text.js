'use strict';

const { parseExpressionAt } = require('acorn');
const { lineAt } = require('../../agent/error_excerpt');
const { siteOf } = require('../../engine/errors/errors_binding');

/**
 * The source of the call that the program is making into gyre, such as "assert.ok(x > 1)".
 * `undefined` if it is not at hand, or goes on past its line.
 */
function textOfCurrentCall() {
  const site = siteOf(new Error());
  const line = site && lineAt(site);
  if (!line) return undefined;
  // The place of a call is that of the last name before its arguments.
  let start = line.index;
  while (start > 0 && /[\w$.]/.test(line.text[start - 1])) start--;
  if (line.text[start] === '.') start++;
  try {
    const options = /** @type {const} */ ({
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
    });
    return line.text.slice(start, parseExpressionAt(line.text, start, options).end);
  } catch {
    return undefined;
  }
}

module.exports = { textOfCurrentCall };
