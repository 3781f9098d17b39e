'use strict';
// The locale methods of strings, numbers and dates. intl.c puts them on the prototypes.

const { createCache } = require('./options');
const { getZone } = require('./zone_binding');

const { valueOf: numberValue } = Number.prototype;
const { valueOf: bigintValue } = BigInt.prototype;
const { getTime } = Date.prototype;

/**
 * A key for the cache, which only equal arguments share; undefined unless they are all plain values.
 * @param {unknown} locales
 * @param {any} options
 */
function keyOf(locales, options) {
  const isPlain = (/** @type {unknown} */ locale) =>
    typeof locale === 'string' && locale !== '' && !locale.includes(',');
  if (
    locales !== undefined &&
    !(Array.isArray(locales) ? locales.every(isPlain) : isPlain(locales))
  ) {
    return undefined;
  }
  let key = `${locales ?? ''}\0`;
  if (options === undefined) return key;
  if (options === null || Object.getPrototypeOf(options) !== Object.prototype) return undefined;
  for (const name of Object.getOwnPropertyNames(options)) {
    const value = options[name];
    const type = typeof value;
    if (type === 'object' || type === 'function' || type === 'symbol') return undefined;
    key += `${name} ${type} ${value}\0`;
  }
  return key;
}

/**
 * These methods are called in loops, and a formatter is slow to make, so each keeps its last few.
 * @template T
 * @param {(locales: unknown, options: unknown) => T} make
 * @returns {(locales: unknown, options: unknown, zone?: string) => T}
 */
function reusing(make) {
  /** @type {ReturnType<typeof createCache<T>>} */
  const cache = createCache();
  /** @type {{locales: unknown, zone: string, made: T} | undefined} The last call with no options. */
  let last;
  return (locales, options, zone = '') => {
    if (options === undefined && last?.zone === zone && last.locales === locales) return last.made;
    const key = keyOf(locales, options);
    if (key === undefined) return make(locales, options);
    const made = cache(key + zone, () => make(locales, options));
    if (options === undefined && typeof locales !== 'object') last = { locales, zone, made };
    return made;
  };
}

/**
 * @param {unknown} receiver
 * @param {string} method
 */
function textOf(receiver, method) {
  if (receiver !== undefined && receiver !== null) return `${receiver}`;
  throw new TypeError(`String.prototype.${method} called on null or undefined`);
}

const comparerFor = reusing((locales, options) => {
  const { Collator } = require('./collator');
  return new Collator(locales, options, 'String.prototype.localeCompare').compare;
});

/** @type {(this: unknown, other: unknown, locales: unknown, options: unknown) => number} */
function compare(other, locales, options) {
  const a = textOf(this, 'localeCompare');
  const b = `${other}`;
  return comparerFor(locales, options)(a, b);
}

/**
 * @param {string} method
 * @returns {(this: unknown, locales: unknown) => string}
 */
function caseMethod(method) {
  const upper = method === 'toLocaleUpperCase';
  const languageOf = reusing((locales) => {
    const [tag = require('./available').defaultLocale()] =
      require('./tags').getCanonicalLocales(locales);
    return tag.split('-')[0];
  });
  return function (locales) {
    const text = textOf(this, method);
    return require('./text_binding').changeCase(languageOf(locales, undefined), text, upper);
  };
}

/**
 * @param {string} owner
 * @param {() => unknown} valueOf
 * @returns {(this: unknown, locales: unknown, options: unknown) => string}
 */
function numberMethod(owner, valueOf) {
  const formatFor = reusing((locales, options) => {
    const { NumberFormat } = require('./number_format');
    return new NumberFormat(locales, options, `${owner}.prototype.toLocaleString`).format;
  });
  return function (locales, options) {
    const value = valueOf.call(this);
    return formatFor(locales, options)(value);
  };
}

/**
 * @param {string} method
 * @returns {(this: unknown, locales: unknown, options: unknown) => string}
 */
function dateMethod(method) {
  const formatFor = reusing((locales, options) => {
    const { DateTimeFormat } = require('./date_time_format');
    return new DateTimeFormat(locales, options, `Date.prototype.${method}`).format;
  });
  return function (locales, options) {
    const time = getTime.call(this);
    return Number.isNaN(time) ? 'Invalid Date' : formatFor(locales, options, getZone())(time);
  };
}

module.exports = {
  compare,
  lowerCase: caseMethod('toLocaleLowerCase'),
  upperCase: caseMethod('toLocaleUpperCase'),
  number: numberMethod('Number', numberValue),
  bigint: numberMethod('BigInt', bigintValue),
  dateAndTime: dateMethod('toLocaleString'),
  date: dateMethod('toLocaleDateString'),
  time: dateMethod('toLocaleTimeString'),
};
