'use strict';
// Media queries, which are answered for one fixed screen.

const { EventTarget, defineHandlers } = require('../../../web/events/events_binding');
const { split } = require('./syntax');

const WIDTH = 1280;
const HEIGHT = 720;
const EM = 16;

/** @type {Record<string, string | number | undefined>} */
const FEATURES = {
  width: WIDTH,
  height: HEIGHT,
  orientation: 'landscape',
  hover: 'hover',
  'any-hover': 'hover',
  pointer: 'fine',
  'any-pointer': 'fine',
  'forced-colors': 'none',
  'prefers-color-scheme': 'light',
  'prefers-contrast': 'no-preference',
  'prefers-reduced-motion': 'no-preference',
};

/** @param {string} word a feature's name or a length */
const sizeOf = (word) =>
  Number(FEATURES[word] ?? Number.parseFloat(word) * (word.endsWith('em') ? EM : 1));

/** What stands in one pair of brackets. @param {string} test */
function hasFeature(test) {
  const words = test
    .replace(/^min-(\S+?)\s*:/, '$1>=')
    .replace(/^max-(\S+?)\s*:/, '$1<=')
    .split(/\s*([<>]=?|[=:])\s*/);
  const value = FEATURES[words[0]];
  if (words.length === 1) return /^(?!none|no-preference)./.test(`${value ?? ''}`);
  if (typeof value === 'string') return value === words[2];
  return words.every((sign, i) => {
    if (i % 2 === 0) return true;
    const difference = sizeOf(words[i - 1]) - sizeOf(words[i + 1]);
    if (difference === 0) return /[=:]/.test(sign);
    return difference < 0 ? sign[0] === '<' : difference > 0 && sign[0] === '>';
  });
}

/** @param {string} query @returns {boolean} */
function holds(query) {
  const words = split(query, /\s/).filter((word) => !/^(only|and|or|not)$/.test(word));
  const results = words.map((word) => {
    if (!word.startsWith('(')) return word === 'all' || word === 'screen';
    const inner = word.slice(1, -1).trim();
    return inner.includes('(') && !inner.includes(':') ? holds(inner) : hasFeature(inner);
  });
  const isMet = /\)\s+or\s/.test(query) ? results.includes(true) : !results.includes(false);
  return isMet !== query.startsWith('not ');
}

/** @param {string} list */
const mediaMatches = (list) => !list.trim() || split(list.toLowerCase(), /,/).some(holds);

/** The screen never changes, so no listener is ever called. */
class MediaQueryList extends EventTarget {
  /** @param {string} media */
  constructor(media) {
    super();
    this.media = media;
    this.matches = mediaMatches(media);
  }

  /** @param {() => void} listener */
  addListener(listener) {
    this.addEventListener('change', listener);
  }

  /** @param {() => void} listener */
  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}
defineHandlers(MediaQueryList.prototype, 'onchange');

module.exports = {
  mediaMatches,
  /** @param {unknown} query */
  matchMedia: (query) => new MediaQueryList(`${query}`),
  innerWidth: WIDTH,
  innerHeight: HEIGHT,
};
