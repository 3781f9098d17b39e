'use strict';
// The engine does not say whether a module awaits until it runs, and `require` must know before.
// Parsing is slow, so only a source that looks as if it might is parsed.

const UNINDENTED_AWAIT = /^(?![\s/]).*\bawait\b/m;
const PARSED_SIZE_MAX = 100_000;

/** @type {WeakMap<object, string>} */
const suspects = new WeakMap();

/**
 * @param {object} module
 * @param {string} text
 */
function noteSource(module, text) {
  const isSuspect =
    text.length <= PARSED_SIZE_MAX && text.includes('await') && UNINDENTED_AWAIT.test(text);
  if (isSuspect) suspects.set(module, text);
}

/**
 * False also when that cannot be told.
 * @param {object} module
 */
function hasTopLevelAwait(module) {
  const text = suspects.get(module);
  if (text === undefined) return false;
  /** @type {any[]} */
  const nodes = [require('../../engine/repairs/rewrite').parse(text, 'module')];
  for (const node of nodes) {
    if (!node?.type || node.type.includes('Function')) continue;
    if (node.type === 'AwaitExpression' || node.await) return true;
    for (const child of Object.values(node).flat()) nodes.push(child);
  }
  suspects.delete(module);
  return false;
}

module.exports = { hasTopLevelAwait, noteSource };
