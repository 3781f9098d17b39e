'use strict';
// string-width makes an Intl.Segmenter as it loads, and most command-line tools load it. A global
// Intl with nothing else would mislead the packages that test for one, so only that `new` is served.

const { inserted, rewriteAround } = require('./rewrite');

/**
 * @param {string} text
 * @param {import('./rewrite').SourceKind} kind
 */
function rewrite(text, kind) {
  return rewriteAround(text, kind, /\bIntl\.Segmenter\b/g, ({ type, callee }) => {
    if (type !== 'NewExpression') return [];
    const isSegmenter = callee.object?.name === 'Intl' && callee.property.name === 'Segmenter';
    return isSegmenter ? [{ at: callee.start, code: inserted('__gyre_segmenter.') }] : [];
  });
}

module.exports = { rewrite, Intl: require('unicode-segmenter/intl-adapter') };
