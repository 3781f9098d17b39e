'use strict';
// Language tags, such as `zh-Hant-TW-u-ca-roc`: their syntax and their canonical form.

const binding = require('./locale_binding');
const { createCache } = require('./options');

/**
 * @typedef {object} Tag
 * @property {string} language
 * @property {string} [script]
 * @property {string} [region]
 * @property {string[]} variants
 * @property {Map<string, string>} keywords of the extension `u`; its attributes have the key ''
 * @property {string[]} extensions the others, each with its letter
 */

const SUBTAGS = {
  language: '[a-z]{2,3}|[a-z]{5,8}',
  script: '[a-z]{4}',
  region: '[a-z]{2}|\\d{3}',
  variant: '[a-z\\d]{5,8}|\\d[a-z\\d]{3}',
};
const TAG = new RegExp(
  `^(${SUBTAGS.language})(?:-(${SUBTAGS.script}))?(?:-(${SUBTAGS.region}))?` +
    `((?:-(?:${SUBTAGS.variant}))*)((?:-[a-wyz\\d](?:-[a-z\\d]{2,8})+)*)(?:-(x(?:-[a-z\\d]{1,8})+))?$`,
  'i',
);

/** The tag of each `Intl.Locale`. @type {WeakMap<object, string>} */
const localeTags = new WeakMap();

/**
 * @param {keyof SUBTAGS} kind
 * @param {string} text
 */
function isSubtag(kind, text) {
  return new RegExp(`^(?:${SUBTAGS[kind]})$`, 'i').test(text);
}

/** @param {string[]} items */
const hasRepeats = (items) => new Set(items).size < items.length;

/** @param {string} extension without its `u-` */
function parseKeywords(extension) {
  const keywords = new Map();
  for (const keyword of extension.split(/-(?=\w\w(?:-|$))/)) {
    const [, key = '', value] = /^(?:(\w\w)(?:-|$))?(.*)/.exec(keyword) ?? [];
    if (/\d$/.test(key)) return undefined;
    if (!keywords.has(key)) keywords.set(key, value);
  }
  return keywords;
}

/**
 * @param {string} text
 * @returns {Tag | undefined} undefined if it is malformed
 */
function tryParseTag(text) {
  if (!TAG.test(text)) return undefined;
  const [, language, script, region, variantText, extensionText, privateUse] =
    TAG.exec(text.toLowerCase()) ?? [];
  const variants = variantText.split('-').slice(1);
  const all = extensionText.split(/-(?=\w-)/).slice(1);
  const unicode = all.find((extension) => extension[0] === 'u');
  const keywords = unicode ? parseKeywords(unicode.slice(2)) : new Map();
  if (!keywords || hasRepeats(variants) || hasRepeats(all.map(([letter]) => letter))) {
    return undefined;
  }
  return {
    language,
    script: script && script[0].toUpperCase() + script.slice(1),
    region: region?.toUpperCase(),
    variants,
    keywords,
    extensions: [...all.filter((extension) => extension !== unicode), privateUse].filter(Boolean),
  };
}

/** @param {string} text */
function parseTag(text) {
  const tag = tryParseTag(text);
  if (!tag) throw new RangeError(`Invalid language tag: ${text}`);
  return tag;
}

/** @param {Tag} tag */
function baseName({ language, script, region, variants }) {
  return [language, script, region, ...variants].filter(Boolean).join('-');
}

/** @param {Tag} tag */
function formatTag(tag) {
  const keywords = [...tag.keywords]
    .map(([key, value]) => [key, value === 'true' ? '' : value].filter(Boolean).join('-'))
    .sort((a, b) => Number(/^\w{3}/.test(b)) - Number(/^\w{3}/.test(a)) || (a < b ? -1 : 1));
  const extensions = [...tag.extensions];
  if (keywords.length > 0) extensions.push(['u', ...keywords].join('-'));
  const rank = (/** @type {string} */ [letter]) => (letter === 'x' ? '~' : letter);
  return [baseName(tag), ...extensions.sort((a, b) => (rank(a) < rank(b) ? -1 : 1))].join('-');
}

/**
 * A tag with more keywords; those that are undefined are left out.
 * @param {string} text
 * @param {Record<string, string | undefined>} keywords
 */
function withKeywords(text, keywords) {
  const given = Object.entries(keywords).filter(([, value]) => value !== undefined);
  if (given.length === 0) return text;
  const tag = parseTag(text);
  for (const [key, value] of given) tag.keywords.set(key, `${value}`);
  return formatTag(tag);
}

/**
 * Replaces outdated codes: `iw` by `he`, `sh` by `sr-Latn`, `DD` by `DE`.
 * @param {Tag} tag
 */
function replaceAliases(tag) {
  const language = binding.alias('language', tag.language);
  if (language) {
    const replacement = parseTag(language.replaceAll('_', '-'));
    tag.language = replacement.language;
    tag.script ??= replacement.script;
    tag.region ??= replacement.region;
  }
  if (tag.script) tag.script = binding.alias('script', tag.script) ?? tag.script;
  const regions = tag.region && binding.alias('territory', tag.region)?.split(' ');
  if (!regions) return;
  // If a country has split into several, take the one where the language is spoken.
  const likely = parseTag(binding.maximize(baseName({ ...tag, region: undefined }))).region;
  tag.region = regions.find((region) => region === likely) ?? regions[0];
}

/** @param {Tag} tag is changed */
function canonicalize(tag) {
  replaceAliases(tag);
  tag.variants.sort();
  for (const [key, value] of tag.keywords) {
    if (key && value) tag.keywords.set(key, binding.keywordValue(key, value) ?? value);
  }
  return formatTag(tag);
}

/** @type {ReturnType<typeof createCache<string>>} */
const canonicalTags = createCache();

/** @param {unknown} locale */
function canonicalTag(locale) {
  if (typeof locale !== 'string' && Object(locale) !== locale) {
    throw new TypeError('Language ID should be string or object.');
  }
  const text = localeTags.get(/** @type {object} */ (locale)) ?? `${locale}`;
  return canonicalTags(text, () => canonicalize(parseTag(text)));
}

/** @param {any} locales */
function getCanonicalLocales(locales) {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError('Cannot convert undefined or null to object');
  if (typeof locales === 'string' || localeTags.has(locales)) return [canonicalTag(locales)];
  /** @type {Set<string>} */
  const tags = new Set();
  Array.prototype.forEach.call(locales, (locale) => tags.add(canonicalTag(locale)));
  return [...tags];
}

module.exports = {
  baseName,
  canonicalTag,
  formatTag,
  getCanonicalLocales,
  isSubtag,
  localeTags,
  parseTag,
  tryParseTag,
  withKeywords,
};
