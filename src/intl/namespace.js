'use strict';
// The global `Intl`.

const { supportedPrefix, supportedValuesOf } = require('./available');
const { OptionReader } = require('./options');
const { getCanonicalLocales } = require('./tags');

/**
 * @param {object} target
 * @param {object} members
 */
function defineHidden(target, members) {
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/**
 * @param {object} target
 * @param {string} value
 */
function defineTag(target, value) {
  Object.defineProperty(target, Symbol.toStringTag, { value, configurable: true });
}

/**
 * The three oldest classes can be called without `new`.
 * @param {Function} Class
 */
function callable(Class) {
  /** @param {unknown[]} given */
  function constructor(...given) {
    return Reflect.construct(Class, [given[0], given[1]], new.target ?? constructor);
  }
  Object.defineProperty(constructor, 'name', { value: Class.name });
  Object.defineProperty(constructor, 'prototype', { value: Class.prototype, writable: false });
  defineHidden(Class.prototype, { constructor });
  return constructor;
}

const Intl = {};
defineTag(Intl, 'Intl');
defineHidden(Intl, { getCanonicalLocales, supportedValuesOf });

/**
 * @param {Function} Class
 * @param {import('./available').Service} [service]
 */
function addClass(Class, service) {
  const owner = `Intl.${Class.name}`;
  defineHidden(Intl, { [Class.name]: Class });
  defineTag(Class.prototype, owner);
  if (!service) return;
  defineHidden(Class, {
    /** @type {(locales: unknown, options?: unknown) => string[]} */
    supportedLocalesOf(locales, options = undefined) {
      const requested = getCanonicalLocales(locales);
      new OptionReader(`${owner}.supportedLocalesOf`, options).matcher();
      return requested.filter((tag) => supportedPrefix(service, tag));
    },
  });
}

addClass(callable(require('./date_time_format').DateTimeFormat), 'general');
addClass(callable(require('./number_format').NumberFormat), 'general');
addClass(callable(require('./collator').Collator), 'collation');
addClass(require('./plural_rules').PluralRules, 'plurals');
addClass(require('./relative_time_format').RelativeTimeFormat, 'general');
addClass(require('./list_format').ListFormat, 'general');
addClass(require('./locale').Locale);
addClass(require('./display_names').DisplayNames, 'general');
addClass(require('./segmenter').Segmenter, 'general');
addClass(require('./duration_format').DurationFormat, 'general');

module.exports = Intl;
