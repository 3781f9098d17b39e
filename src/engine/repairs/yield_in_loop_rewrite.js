'use strict';
// QuickJS cannot compile `for (const x of yield y)`, which transpiled async code is full of. The
// iterable is evaluated before the loop instead.

const { inserted, removed, rewriteAround } = require('./rewrite');

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\byield\b/g, ({ type, left, right, end }, start) => {
    if (type !== 'ForOfStatement' || !/\byield\b/.test(text.slice(right.start, right.end)))
      return [];
    const headEnd = text.indexOf('of', left.end) + 'of'.length;
    const head = text.slice(start, headEnd);
    // A comment cannot be hidden in another.
    if (/\/[*/]/.test(head)) return [];
    return [
      { at: start, end: headEnd, code: inserted('{const __gyre_iterable=') + removed(head) },
      { at: right.end, code: inserted(`;${head.replace(/[\r\n]/g, ' ')} __gyre_iterable`) },
      { at: end, code: inserted('}') },
    ];
  });
}

module.exports = { rewrite };
