'use strict';

const { showsColours } = require('../console/printer');
const { inspect } = require('../../agent/inspect/inspect');
const { validateBoolean, validateOneOf, validateString } = require('../../agent/validate');
const process = require('../modules/process');

/**
 * @param {string} text
 * @param {string} style
 */
function withStyle(text, style) {
  if (style === 'none') return text;
  const codes = inspect.colors[style];
  if (!codes) validateOneOf(style, 'format', Object.getOwnPropertyNames(inspect.colors));
  const [open, close] = codes?.map((code) => `\x1b[${code}m`) ?? [];
  // A style within the text must not end this one. Bold and dim share their closing code.
  const reopen = codes?.[1] === inspect.colors.bold?.[1] ? close + open : open;
  const inner = text.replaceAll(close, (_, at) =>
    at + close.length < text.length ? reopen : close,
  );
  return open + inner + close;
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{validateStream?: boolean, stream?: unknown}} [options]
 */
function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  const styled = [format].flat().reduceRight(withStyle, text);
  return !validateStream || showsColours(stream ?? process.stdout) ? styled : text;
}

module.exports = { styleText };
