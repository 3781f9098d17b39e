'use strict';
// Expressions over a test's tags, such as `db and not (slow or net:*)`.

const { invalidArgValue } = require('../../agent/errors');

/** @typedef {(tags: readonly string[]) => boolean} TagFilter */

const TOKEN = /&&|\|\||[^\s&|!()]+|\S/g;
const OPERATOR = /^([&|!()]|(and|or|not)$)/;

/**
 * @param {string} word in which `*` stands for any text
 * @returns {TagFilter}
 */
function filterOfWord(word) {
  const source = word.replace(/[$+.?[\\\]^{}]/g, '\\$&').replaceAll('*', '.*');
  const pattern = new RegExp(`^${source}$`, 's');
  return (tags) => tags.some((tag) => pattern.test(tag));
}

/**
 * @param {string} text
 * @param {string} name of the option, for an error
 */
function parseTagFilter(text, name) {
  /** @type {string[]} */
  const tokens = text.toLowerCase().match(TOKEN) ?? [];
  const take = (/** @type {string[]} */ ...kinds) => kinds.includes(tokens[0]) && tokens.shift();
  const unexpected = () =>
    invalidArgValue(name, text, tokens[0] ? `has an unexpected '${tokens[0]}'` : 'ends too early');

  /** @returns {TagFilter} */
  function operand() {
    if (take('not', '!')) {
      const inner = operand();
      return (tags) => !inner(tags);
    }
    if (take('(')) {
      const inner = disjunction();
      if (!take(')')) throw unexpected();
      return inner;
    }
    if (tokens.length === 0 || OPERATOR.test(tokens[0])) throw unexpected();
    return filterOfWord(String(tokens.shift()));
  }

  /** @returns {TagFilter} */
  function conjunction() {
    const parts = [operand()];
    while (take('and', '&&')) parts.push(operand());
    return (tags) => parts.every((part) => part(tags));
  }

  /** @returns {TagFilter} */
  function disjunction() {
    const parts = [conjunction()];
    while (take('or', '||')) parts.push(conjunction());
    return (tags) => parts.some((part) => part(tags));
  }

  const filter = disjunction();
  if (tokens.length > 0) throw unexpected();
  return filter;
}

module.exports = { parseTagFilter };
