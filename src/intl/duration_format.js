'use strict';
// A duration is a list of numbers with units, of which the last may be joined as on a clock.

const { chooseLocale } = require('./available');
const dates = require('./date_binding');
const { patternsOf } = require('./date_patterns');
const { ListFormat } = require('./list_format');
const { numberingSystem } = require('./number_binding');
const { NumberFormat } = require('./number_format');
const { OptionReader, WIDTHS, integerOption, resolved } = require('./options');
const { getCanonicalLocales } = require('./tags');

/** @typedef {import('./parts').Part} Part */

const CLOCK_UNITS = ['hours', 'minutes', 'seconds'];
const SMALL_UNITS = ['milliseconds', 'microseconds', 'nanoseconds'];
const UNITS = ['years', 'months', 'weeks', 'days', ...CLOCK_UNITS, ...SMALL_UNITS];

/** @param {string | undefined} style */
const isNumeric = (style) => style === 'numeric' || style === '2-digit';

/**
 * @param {OptionReader} read
 * @param {string} unit
 * @param {string} base the style of the whole
 * @param {string | undefined} previous the style of the next larger unit
 */
function readUnit(read, unit, base, previous) {
  const [onClock, small] = [CLOCK_UNITS.includes(unit), SMALL_UNITS.includes(unit)];
  const numerics = onClock ? ['numeric', '2-digit'] : small ? ['numeric'] : [];
  const given = read.optionalChoice(unit, [...WIDTHS, ...numerics]);
  const digital = onClock || small ? 'numeric' : 'short';
  let style = given ?? (base === 'digital' || isNumeric(previous) ? digital : base);
  const isFraction = small && style === 'numeric';
  const always = !isFraction && (given !== undefined || (onClock && isNumeric(style)));
  const display = read.choice(`${unit}Display`, always ? ['always', 'auto'] : ['auto', 'always']);
  if (isFraction && display === 'always') throw read.outOfRange(`${unit}Display`, display);
  if (isNumeric(previous) && !isNumeric(style)) throw read.outOfRange(unit, style);
  if (isNumeric(previous) && onClock) style = '2-digit';
  return [style, display];
}

/** @param {any} duration */
function readDuration(duration) {
  if (Object(duration) !== duration) {
    const Class = typeof duration === 'string' ? RangeError : TypeError;
    throw new Class('A duration must be an object');
  }
  const given = UNITS.map((unit) => duration[unit]);
  if (given.every((value) => value === undefined)) throw new TypeError('The duration has no unit');
  const values = given.map((value = 0) => +value);
  const inRange = values.every(
    (value, index) => Number.isInteger(value) && (index > 2 || Math.abs(value) < 2 ** 32),
  );
  const negative = values.some((value) => value < 0);
  if (!inRange || (negative && values.some((value) => value > 0))) {
    throw new RangeError('The values of a duration must be integers of one sign');
  }
  return { negative, amounts: values.map((value) => BigInt(Math.abs(value))) };
}

/**
 * The first amount as a decimal, where each of the others is in thousandths of the one before.
 * @param {bigint[]} amounts
 */
function withFraction(amounts) {
  return `${amounts.reduce((sum, amount) => sum * 1000n + amount)}e-${3 * (amounts.length - 1)}`;
}

class DurationFormat {
  /** @type {Record<string, any>} */
  #settings;
  #tag;

  /**
   * @param {unknown} [locales]
   * @param {unknown} [options]
   */
  constructor(locales = undefined, options = undefined) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.DurationFormat', options, true);
    read.matcher();
    const { locale, tag } = chooseLocale('general', requested, {
      nu: read.keyword('numberingSystem'),
    });
    const style = read.choice('style', ['short', 'long', 'narrow', 'digital']);
    this.#tag = tag;
    const settings = (this.#settings = /** @type {Record<string, any>} */ ({
      locale,
      numberingSystem: numberingSystem(tag),
      style,
    }));
    UNITS.forEach((unit, index) => {
      [settings[unit], settings[`${unit}Display`]] = readUnit(
        read,
        unit,
        style,
        settings[UNITS[index - 1]],
      );
    });
    settings.fractionalDigits = integerOption(
      'fractionalDigits',
      read.options.fractionalDigits,
      0,
      9,
    );
  }

  resolvedOptions() {
    return resolved(this.#settings);
  }

  /** @param {unknown} duration */
  format(duration) {
    return this.#parts(duration)
      .map((part) => part.value)
      .join('');
  }

  /** @param {unknown} duration */
  formatToParts(duration) {
    return this.#parts(duration);
  }

  /** @param {unknown} duration */
  #parts(duration) {
    const items = this.#items(readDuration(duration));
    const { style } = this.#settings;
    const list = new ListFormat(this.#tag, {
      type: 'unit',
      style: style === 'digital' ? 'short' : style,
    });
    const texts = items.map((parts) => parts.map((part) => part.value).join(''));
    return list
      .formatToParts(texts)
      .flatMap((part) => (part.type === 'element' && items.shift()) || part);
  }

  /** @param {ReturnType<typeof readDuration>} duration */
  #items({ negative, amounts }) {
    const settings = this.#settings;
    /** @type {Part[][]} */
    const items = [];
    let onClock = false;
    for (const [index, name] of UNITS.entries()) {
      const style = settings[name];
      const isLast =
        SMALL_UNITS.includes(UNITS[index + 1]) && settings[UNITS[index + 1]] === 'numeric';
      const amount = isLast ? withFraction(amounts.slice(index)) : `${amounts[index]}`;
      // Hours and seconds cannot be joined without the minutes.
      const joins =
        onClock &&
        name === 'minutes' &&
        (settings.secondsDisplay === 'always' || amounts.slice(index).some(Boolean));
      if (Number(amount) !== 0 || settings[`${name}Display`] === 'always' || joins) {
        const parts = this.#numberParts(
          name,
          negative && items.length === 0 ? `-${amount}` : amount,
          isLast,
        );
        if (onClock)
          items[items.length - 1].push({ type: 'literal', value: this.#separator() }, ...parts);
        else items.push(parts);
        onClock = isNumeric(style);
      }
      if (isLast) break;
    }
    return items;
  }

  /**
   * @param {string} name
   * @param {string} amount
   * @param {boolean} hasFraction
   */
  #numberParts(name, amount, hasFraction) {
    const { [name]: style, fractionalDigits } = this.#settings;
    const unit = name.slice(0, -1);
    const format = new NumberFormat(this.#tag, {
      ...(isNumeric(style) ? { useGrouping: false } : { style: 'unit', unit, unitDisplay: style }),
      minimumIntegerDigits: style === '2-digit' ? 2 : 1,
      minimumFractionDigits: hasFraction ? fractionalDigits : 0,
      maximumFractionDigits: fractionalDigits ?? 9,
      roundingMode: 'trunc',
    });
    return format.formatToParts(amount).map((part) => ({ ...part, unit }));
  }

  #separator() {
    return dates.patternForSkeleton(patternsOf(this.#tag), 'Hms').includes('.') ? '.' : ':';
  }
}

module.exports = { DurationFormat };
