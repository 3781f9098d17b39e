'use strict';
// The engine tells its host of an import() only from a job. In a page the call itself queues a
// task, ahead of those that the rest of the script queues.

const { inserted, removed, rewriteAround } = require('./rewrite');

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\bimport\s*\(/g, ({ type, start }) => {
    if (type !== 'ImportExpression') return [];
    const code = inserted('__gyre_import') + removed('import');
    return [{ at: start, end: start + 'import'.length, code }];
  });
}

module.exports = { rewrite };
