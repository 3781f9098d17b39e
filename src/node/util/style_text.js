'use strict';

const { showsColours } = require('../console/printer');
const { inspect } = require('../../agent/inspect/inspect');
const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');
const process = require('../modules/process');

/**
 * What opens and what closes a style.
 * @param {any} style a name, or a colour such as '#f80'
 * @returns {(string | number)[]}
 */
function codesOf(style) {
  if (typeof style === 'string' && style[0] === '#') {
    if (!/^#([\da-f]{3}){1,2}$/i.test(style))
      throw invalidArgValue('format', style, 'must be a valid hex color (#RGB or #RRGGBB)');
    const digits = style.length === 4 ? style.replace(/\w/g, '$&$&') : style;
    const levels = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
    return [`38;2;${levels.join(';')}`, 39];
  }
  validate.validateOneOf(style, 'format', Object.getOwnPropertyNames(inspect.colors));
  return /** @type {number[]} */ (inspect.colors[style]);
}

/**
 * @param {string} text
 * @param {unknown[]} styles the outermost first
 */
function withStyles(text, styles) {
  let [head, tail] = ['', ''];
  for (const style of styles.filter((name) => name !== 'none')) {
    const codes = codesOf(style);
    const [open, close] = codes.map((code) => `\x1b[${code}m`);
    // A style within the text must not end this one. Bold and dim share their closing code.
    const reopen = codes[1] === inspect.colors.bold?.[1] ? close + open : open;
    text = text.replaceAll(close, (_, at, all) =>
      at + close.length < all.length ? reopen : close,
    );
    [head, tail] = [head + open, close + tail];
  }
  return head + text + tail;
}

/** @param {any} stream */
function isStream(stream) {
  const isWeb = /^(Read|Writ)ableStream$/.test(stream?.[Symbol.toStringTag]);
  return isWeb || (typeof stream?.on === 'function' && Boolean(stream.write ?? stream.pipe));
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{validateStream?: boolean, stream?: unknown}} [options]
 */
function styleText(format, text, options = {}) {
  validate.validateString(text, 'text');
  validate.validateObject(options, 'options');
  const validateStream = options.validateStream ?? true;
  validate.validateBoolean(validateStream, 'options.validateStream');
  const styled = withStyles(text, [format].flat());
  if (!validateStream) return styled;
  const stream = options.stream ?? process.stdout;
  if (!isStream(stream))
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  return showsColours(stream) ? styled : text;
}

module.exports = { styleText };
