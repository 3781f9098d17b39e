'use strict';
// What gyre knows of properties: the common shorthands, and how Chromium spells simple values.

const { itemsOf, wordsOf } = require('./style_binding');

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
const TIME = /^[+-]?(\d+\.?\d*|\.\d+)m?s$/;
const EASING = /^(ease|linear|step|cubic-bezier)/;
const TAKES_LENGTH =
  /^(((min|max)-)?(width|height)|top|right|bottom|left|(margin|padding)(-\w+)?|(\w+-)?gap|font-size|border(-\w+)*-(width|radius))$/;
const SIDES = ['top', 'right', 'bottom', 'left'];

/** @param {string} digits three, four, six or eight hexadecimal ones */
function formatColor(digits) {
  const pairs = (digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).match(/../g) ?? [];
  const [red, green, blue, alpha = 255] = pairs.map((pair) => Number.parseInt(pair, 16));
  if (alpha === 255) return `rgb(${red}, ${green}, ${blue})`;
  const short = Number((alpha / 255).toFixed(2));
  const share = Math.round(short * 255) === alpha ? short : Number((alpha / 255).toFixed(3));
  return `rgba(${red}, ${green}, ${blue}, ${share})`;
}

/** `undefined` if it is not valid. @param {string} name @param {string} value */
function spell(name, value) {
  if (name.startsWith('--') || /["']|url\(|var\(/.test(value)) return value;
  if (/^(undefined|null|NaN|false|true)(px)?$/.test(value)) return undefined;
  const words = wordsOf(value.replace(/\s*,\s*/g, ', ')).map((word) =>
    word
      .replace(/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})\b/i, (_, digits) => formatColor(digits))
      .replace(/(?<![\w.])\d*\.\d+/g, (number) => `${Number(Number(number).toPrecision(6))}`),
  );
  if (!TAKES_LENGTH.test(name)) return words.join(' ');
  if (words.some((word) => NUMBER.test(word) && Number(word) !== 0)) return undefined;
  return words.map((word) => (NUMBER.test(word) ? '0px' : word)).join(' ');
}

/** @param {string} prefix @param {string[]} names @returns {(value: string) => Record<string, string>} */
const spreadOver = (prefix, names) => (value) => {
  const words = wordsOf(value);
  const entries = names.map((name, i) => [prefix + name, words[i] ?? words[i - 2] ?? words[0]]);
  return Object.fromEntries(entries);
};

/** @param {string} family @param {string} subject what its layers name @param {string} fallback */
const layered = (family, subject, fallback) => (/** @type {string} */ value) => {
  const keywords = /^(infinite|normal|reverse|alternate.*|forwards|backwards|both|running|paused)$/;
  const layers = itemsOf(value).map((layer) => {
    const words = wordsOf(layer);
    const [duration = '0s', delay = '0s'] = words.filter((word) => TIME.test(word));
    const named = words.find(
      (word) => ![TIME, EASING, NUMBER, keywords].some((is) => is.test(word)),
    );
    return [named ?? fallback, duration, words.find((word) => EASING.test(word)) ?? 'ease', delay];
  });
  const names = [subject, 'duration', 'timing-function', 'delay'];
  return Object.fromEntries(
    names.map((name, i) => [`${family}-${name}`, layers.map((layer) => layer[i]).join(', ')]),
  );
};

/** @type {Record<string, ((value: string) => Record<string, string>) | undefined>} */
const SHORTHANDS = {
  margin: spreadOver('margin-', SIDES),
  padding: spreadOver('padding-', SIDES),
  overflow: spreadOver('overflow-', ['x', 'y']),
  transition: layered('transition', 'property', 'all'),
  animation: layered('animation', 'name', 'none'),
  background: (value) => ({
    'background-color': /^([a-z]+|(rgba?|var)\(.*\))$/.exec(value)?.[0] ?? '',
  }),
};

/** What declaring `declared` says of the property `name`. @type {(name: string, declared: string, value: string) => string | undefined} */
const partOf = (name, declared, value) =>
  declared === name ? value : SHORTHANDS[declared]?.(value)[name] || undefined;

/** The properties whose declarations can set this one. @param {string} name */
function settersOf(name) {
  const [family] = name.split('-');
  return family !== name && Object.hasOwn(SHORTHANDS, family) ? [family, name] : [name];
}

const COLORS =
  'black 000 white fff red f00 lime 0f0 blue 00f yellow ff0 cyan 0ff aqua 0ff magenta f0f ' +
  'fuchsia f0f gray 808080 grey 808080 silver c0c0c0 maroon 800000 olive 808000 green 008000 ' +
  'purple 800080 teal 008080 navy 000080 orange ffa500 pink ffc0cb transparent 0000';

/** A computed value has colours as numbers, and times in seconds. @param {string} name @param {string} value */
function compute(name, value) {
  if (name.startsWith('--')) return value;
  if (name === 'font-weight') return { normal: '400', bold: '700' }[value] ?? value;
  if (/-(duration|delay)$/.test(name))
    return value.replace(/([\d.]+)ms/g, (_, ms) => `${ms / 1000}s`);
  const words = name.endsWith('color') ? COLORS.split(' ') : [];
  const index = words.indexOf(value.toLowerCase());
  return index % 2 === 0 ? formatColor(words[index + 1]) : value;
}

module.exports = { spell, partOf, settersOf, compute };
