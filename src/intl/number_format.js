'use strict';

const { UNITS, chooseLocale } = require('./available');
const { NOTATIONS, notationSkeleton, readDigits } = require('./digits');
const binding = require('./number_binding');
const { OptionReader, PARTS, RANGE_PARTS, TEXT, resolved } = require('./options');
const { getCanonicalLocales } = require('./tags');

/** @typedef {import('./parts').Form} Form */

// Each option's values, the default first, with ICU's words for them.
/** @type {Record<string, string>} */
const CURRENCY_WIDTHS = {
  symbol: 'short',
  narrowSymbol: 'narrow',
  code: 'iso-code',
  name: 'full-name',
};
/** @type {Record<string, string>} */
const UNIT_WIDTHS = { short: 'short', narrow: 'narrow', long: 'full-name' };
/** @type {Record<string, string>} */
const SIGNS = {
  auto: 'auto',
  never: 'never',
  always: 'always',
  exceptZero: 'except-zero',
  negative: 'negative',
};
/** @type {Record<string, string>} */
const GROUPINGS = { auto: 'auto', min2: 'min2', always: 'on-aligned', false: 'off' };

const TIMES_100 = 'scale/100';

/** @param {string} unit */
function isUnit(unit) {
  const parts = unit.split('-per-');
  return parts.length <= 2 && parts.every((part) => UNITS.includes(part));
}

/** @param {OptionReader} read */
function readStyle(read) {
  const style = read.choice('style', ['decimal', 'percent', 'currency', 'unit']);
  const code = read.string('currency');
  if (code === undefined && style === 'currency') {
    throw new TypeError('Currency code is required with currency style.');
  }
  if (code !== undefined && !/^[a-z]{3}$/i.test(code)) {
    throw new RangeError(`Invalid currency code : ${code}`);
  }
  const currencyDisplay = read.choice('currencyDisplay', Object.keys(CURRENCY_WIDTHS));
  const currencySign = read.choice('currencySign', ['standard', 'accounting']);
  const unit = read.string('unit');
  if (unit === undefined ? style === 'unit' : !isUnit(unit)) {
    const Class = unit === undefined ? TypeError : RangeError;
    throw new Class(`Invalid unit argument for ${read.owner}() '${unit ?? ''}'`);
  }
  const unitDisplay = read.choice('unitDisplay', Object.keys(UNIT_WIDTHS));

  if (style === 'currency') {
    const currency = code?.toUpperCase();
    const skeleton = `currency/${currency} unit-width-${CURRENCY_WIDTHS[currencyDisplay]}`;
    return { skeleton, style, currency, currencyDisplay, currencySign };
  }
  if (style === 'unit') {
    const skeleton = `unit/${unit} unit-width-${UNIT_WIDTHS[unitDisplay]}`;
    return { skeleton, style, unit, unitDisplay };
  }
  return { skeleton: style === 'percent' ? `percent ${TIMES_100}` : '', style };
}

/**
 * @param {OptionReader} read
 * @param {string} fallback
 */
function readGrouping(read, fallback) {
  const value = read.options.useGrouping;
  if (value === undefined) return fallback;
  if (value === true) return 'always';
  if (!value) return false;
  const text = `${value}`;
  if (text === 'true' || text === 'false') return fallback;
  if (Object.hasOwn(GROUPINGS, text)) return text;
  throw read.outOfRange('useGrouping', text);
}

/**
 * @param {string} display
 * @param {string | undefined} currencySign
 */
function signSkeleton(display, currencySign) {
  if (currencySign !== 'accounting' || display === 'never') return `sign-${SIGNS[display]}`;
  return display === 'auto' ? 'sign-accounting' : `sign-accounting-${SIGNS[display]}`;
}

/**
 * A number, or a decimal string for one that may have more digits than a double.
 * @param {any} value
 * @returns {number | string}
 */
function toExactNumber(value) {
  if (typeof value === 'number') return value;
  // Negation makes a number of any object, except that it leaves a BigInt one.
  if (typeof value !== 'string') value = -(-value);
  const number = Number(value);
  if (typeof value === 'bigint') return `${value}`;
  if (typeof value === 'number' || number === 0 || !Number.isFinite(number)) return number;
  return /[box]/i.test(value) ? `${BigInt(value)}` : value.trim();
}

/** @param {number | string} value */
function times100(value) {
  if (value === 0 || value === Infinity || value === -Infinity) return value;
  const [digits, exponent = 0] = `${value}`.split(/e/i);
  return `${digits}e${Number(exponent) + 2}`;
}

/**
 * Names the parts whose type depends on the number.
 * @param {import('./parts').Part[]} parts
 * @param {string | undefined} unit
 * @param {number | string} start
 * @param {number | string} end
 */
function refineParts(parts, unit, start, end = start) {
  for (const part of parts) {
    const value = part.source === 'endRange' ? end : start;
    if (part.type === 'sign') {
      part.type = Number(value) < 0 || Object.is(value, -0) ? 'minusSign' : 'plusSign';
    } else if (part.type === 'integer' && typeof value === 'number' && !Number.isFinite(value)) {
      part.type = Number.isNaN(value) ? 'nan' : 'infinity';
    } else if (part.type === 'percentSign' && unit) {
      part.type = 'unit';
    }
  }
  return parts;
}

/**
 * @template {Form} F
 * @param {object} formatter
 * @param {number | string} value
 * @param {F} form
 */
function formatNumber(formatter, value, form) {
  return typeof value === 'number'
    ? binding.formatDouble(formatter, value, form)
    : binding.formatDecimal(formatter, value, form);
}

/**
 * @param {unknown} start
 * @param {unknown} end
 * @param {(value: any) => T} convert
 * @template T
 */
function readRange(start, end, convert) {
  if (start === undefined) throw new TypeError('Invalid start : undefined');
  if (end === undefined) throw new TypeError('Invalid end : undefined');
  const ends = [convert(start), convert(end)];
  if (Number.isNaN(ends[0])) throw new RangeError('Invalid start : NaN');
  if (Number.isNaN(ends[1])) throw new RangeError('Invalid end : NaN');
  return ends;
}

class NumberFormat {
  #settings;
  #tag;
  #skeleton;
  #formatter;
  #format;
  /** @type {object | undefined} */
  #rangeFormatter;

  /**
   * @param {unknown} locales
   * @param {unknown} options
   */
  constructor(locales, options, owner = 'Intl.NumberFormat') {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader(owner, options);
    read.matcher();
    const { locale, tag } = chooseLocale('general', requested, {
      nu: read.keyword('numberingSystem'),
    });
    const { skeleton, ...style } = readStyle(read);
    const notation = read.choice('notation', NOTATIONS);
    const places =
      style.currency && notation === 'standard'
        ? binding.currencyDigits(style.currency)
        : undefined;
    const mostPlaces = places ?? (style.style === 'percent' ? 0 : 3);
    const digits = readDigits(read, [places ?? 0, mostPlaces], notation);
    const compactDisplay = read.choice('compactDisplay', ['short', 'long']);
    const useGrouping = readGrouping(read, notation === 'compact' ? 'min2' : 'auto');
    const signDisplay = read.choice('signDisplay', Object.keys(SIGNS));

    this.#settings = {
      locale,
      numberingSystem: binding.numberingSystem(tag),
      ...style,
      ...digits.counts,
      useGrouping,
      notation,
      compactDisplay: notation === 'compact' ? compactDisplay : undefined,
      signDisplay,
      ...digits.rounding,
    };
    this.#tag = tag;
    this.#skeleton =
      `${skeleton} ${digits.skeleton} ${notationSkeleton(notation, compactDisplay)} ` +
      `group-${GROUPINGS[`${useGrouping}`]} ${signSkeleton(signDisplay, style.currencySign)}`;
    const formatter = (this.#formatter = binding.openNumber(tag, this.#skeleton));
    /** @type {(value: unknown) => string} */
    this.#format = (value) => formatNumber(formatter, toExactNumber(value), TEXT);
  }

  resolvedOptions() {
    return resolved(this.#settings);
  }

  /** @param {unknown} value */
  formatToParts(value) {
    const number = toExactNumber(value);
    return refineParts(formatNumber(this.#formatter, number, PARTS), this.#settings.unit, number);
  }

  get format() {
    return this.#format;
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  formatRange(start, end) {
    return this.#formatRange(readRange(start, end, toExactNumber), TEXT);
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  formatRangeToParts(start, end) {
    const ends = readRange(start, end, toExactNumber);
    return refineParts(this.#formatRange(ends, RANGE_PARTS), this.#settings.unit, ends[0], ends[1]);
  }

  /**
   * @template {Form} F
   * @param {(number | string)[]} ends
   * @param {F} form
   */
  #formatRange(ends, form) {
    // ICU 72 would scale twice where the two ends are alike.
    const skeleton = this.#skeleton.replace(TIMES_100, '');
    const [start, end] = skeleton === this.#skeleton ? ends : ends.map(times100);
    const formatter = (this.#rangeFormatter ??= binding.openRange(this.#tag, skeleton));
    return typeof start === 'number' && typeof end === 'number'
      ? binding.formatDoubleRange(formatter, start, end, form)
      : binding.formatDecimalRange(formatter, `${start}`, `${end}`, form);
  }
}

module.exports = { NumberFormat, readRange };
