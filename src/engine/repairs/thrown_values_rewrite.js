'use strict';
// The engine knows where an error was made, and nothing of any other thrown value. A `throw` of a
// literal is made to note its place (see thrown_values.js).

const { inserted, rewriteAround } = require('./rewrite');

const LITERALS = ['Literal', 'TemplateLiteral', 'ObjectExpression'];

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\bthrow\b/g, ({ type, argument }) => {
    if (type !== 'ThrowStatement' || !LITERALS.includes(argument.type)) return [];
    return [
      { at: argument.start, code: inserted('__gyre_noteThrow(') },
      { at: argument.end, code: inserted(')') },
    ];
  });
}

module.exports = { rewrite };
