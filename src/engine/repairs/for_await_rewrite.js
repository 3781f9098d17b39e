'use strict';
// QuickJS does not await the iterator's return() when a `for await` loop is left early, and calls
// it even after the last value. Each loop is made to hide its iterator and to close it itself.

const { inserted, rewriteAround } = require('./rewrite');

const BEFORE_LOOP = inserted('{const __gyre_loop=new __gyre_ForAwait;try{');
const BEFORE_ITERABLE = inserted('__gyre_loop.over(');
const AFTER_ITERABLE = inserted(')');
const AFTER_LOOP = inserted(
  '}catch(e){__gyre_loop.threw=true;throw e}' +
    'finally{try{if(__gyre_loop.close())__gyre_loop.check(await __gyre_loop.closing)}' +
    'catch(e){if(!__gyre_loop.threw)throw e}}}',
);

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\bfor\s*await\b/g, (node, start) => {
    if (node.type !== 'ForOfStatement' || !node.await) return [];
    return [
      { at: start, code: BEFORE_LOOP },
      { at: node.right.start, code: BEFORE_ITERABLE },
      { at: node.right.end, code: AFTER_ITERABLE },
      { at: node.end, code: AFTER_LOOP },
    ];
  });
}

module.exports = { rewrite };
