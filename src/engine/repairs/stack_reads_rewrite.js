'use strict';
// The engine has no hook for the errors that it throws itself, so their `stack` lacks its header
// until gyre sees them. Reading `error.stack` is made one such moment.

const { inserted, rewriteAround } = require('./rewrite');

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\.stack\b/g, ({ type, object, property, computed }) => {
    const readsStack = type === 'MemberExpression' && !computed && property.name === 'stack';
    if (!readsStack || object.type !== 'Identifier') return [];
    return [
      { at: object.start, code: inserted('__gyre_completeStack(') },
      { at: object.end, code: inserted(')') },
    ];
  });
}

module.exports = { rewrite };
