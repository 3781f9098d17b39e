'use strict';

const { tokenizer, tokTypes } = require('acorn');
const { lineAt } = require('../../agent/error_excerpt');
const { isCalledByEval, siteOf } = require('../../engine/errors/errors_binding');

/** Names and subscripts that lead up to the end of a text, such as `a?.b['c']`. */
const CHAIN = /(?:[\p{ID_Continue}$]|\??\.|\[[^[\]]*\])*$/u;

/** How far back a chain is followed. A minified line can be very long. */
const LONGEST_CHAIN = 200;

/**
 * Up to the bracket that closes the first call, or all of the text if the call goes on past it.
 * @param {string} text
 */
function firstCallIn(text) {
  let depth = 0;
  try {
    for (const { type, end } of tokenizer(text, { ecmaVersion: 'latest' })) {
      if (type === tokTypes.parenL) depth++;
      if (type === tokTypes.parenR && --depth === 0) return text.slice(0, end);
    }
  } catch {
    // The line ends within a template or a comment.
  }
  return text;
}

/**
 * The first line of the call that the program is making into gyre, such as "assert.ok(x > 1)".
 * `undefined` if its source is not at hand, as that of `eval` is not.
 */
function textOfCurrentCall() {
  if (isCalledByEval()) return undefined;
  const site = siteOf(new Error());
  const line = site && lineAt(site);
  if (!line) return undefined;
  // The place of a call is that of the last name before its arguments, or else of their bracket.
  const before = line.text.slice(Math.max(0, line.index - LONGEST_CHAIN), line.index);
  const chain = CHAIN.exec(before)?.[0].replace(/^\??\.+/, '');
  return firstCallIn(chain + line.text.slice(line.index));
}

module.exports = { textOfCurrentCall };
