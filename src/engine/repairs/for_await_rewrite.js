'use strict';
// QuickJS does not await the iterator's return() when a `for await` loop is left early, and calls
// it even after the last value. Each loop is made to hide its iterator and to close it itself.

const { parse, inserted } = require('../rewrite');

const BEFORE_LOOP = inserted('{const __gyre_loop=new __gyre_ForAwait;try{');
const BEFORE_ITERABLE = inserted('__gyre_loop.over((');
const AFTER_ITERABLE = inserted('))');
const AFTER_LOOP = inserted(
  '}catch(e){__gyre_loop.threw=true;throw e}' +
    'finally{try{if(__gyre_loop.close())__gyre_loop.check(await __gyre_loop.closing)}' +
    'catch(e){if(!__gyre_loop.threw)throw e}}}',
);

/**
 * @param {any} tree
 * @param {number[]} hints where the words stand: only the nodes around them are visited
 * @returns {{ at: number, code: string }[]}
 */
function findInsertions(tree, hints) {
  const insertions = [];
  const waiting = [{ node: tree, start: tree.start, near: hints }];
  for (const { node, start, near } of waiting) {
    if (node.type === 'ForOfStatement' && node.await) {
      insertions.push(
        { at: start, code: BEFORE_LOOP },
        { at: node.right.start, code: BEFORE_ITERABLE },
        { at: node.right.end, code: AFTER_ITERABLE },
        { at: node.end, code: AFTER_LOOP },
      );
    }
    for (const child of Object.values(node).flat()) {
      if (!child?.type) continue;
      const inside = near.filter((at) => child.start <= at && at < child.end);
      if (inside.length === 0) continue;
      // A loop keeps its labels next to it, for `continue`.
      const childStart = node.type === 'LabeledStatement' ? start : child.start;
      waiting.push({ node: child, start: childStart, near: inside });
    }
  }
  // Where one loop ends and the next begins, the end comes first.
  return insertions.sort(
    (a, b) => a.at - b.at || Number(a.code === BEFORE_LOOP) - Number(b.code === BEFORE_LOOP),
  );
}

/**
 * @param {string} text
 * @param {import('../rewrite').SourceKind} kind
 */
function rewriteForAwait(text, kind) {
  const hints = Array.from(text.matchAll(/\bfor\b\s*(await\b|\/\*)/g), ({ index }) => index);
  const tree = hints.length > 0 && parse(text, kind);
  if (!tree) return text;
  let result = '';
  let copied = 0;
  for (const { at, code } of findInsertions(tree, hints)) {
    result += text.slice(copied, at) + code;
    copied = at;
  }
  return result + text.slice(copied);
}

module.exports = { rewriteForAwait };
