'use strict';
// URL and URLSearchParams from whatwg-url, with Node's errors and the way Node shows them.

const { URL: StandardURL, URLSearchParams } = require('whatwg-url');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');
const SHOWN_PARTS =
  'href origin protocol username password host hostname port pathname search searchParams hash';

/**
 * @param {unknown} input
 * @param {unknown} base
 */
function invalidUrl(input, base) {
  const error = require('../../agent/errors').codedError(
    TypeError,
    'ERR_INVALID_URL',
    'Invalid URL',
  );
  return Object.assign(error, { input: `${input}` }, base !== undefined && { base: `${base}` });
}

class URL extends StandardURL {
  /**
   * @param {any} input
   * @param {any} [base]
   */
  constructor(input, base = undefined) {
    if (arguments.length === 0) throw require('../../agent/errors').missingArgs('url');
    try {
      super(input, base);
    } catch {
      throw invalidUrl(input, base);
    }
  }

  /**
   * @param {any} input
   * @param {any} [base]
   */
  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    return require('../fetch/inline_urls').createObjectURL(blob);
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    require('../fetch/inline_urls').revokeObjectURL(url);
  }

  /**
   * @param {number} depth
   * @param {object} options
   * @param {Function} inspect
   */
  [inspectCustom](depth, options, inspect) {
    if (depth < 0) return this;
    const parts = SHOWN_PARTS.split(' ').map((name) => [name, Reflect.get(this, name)]);
    return `${this.constructor.name} ${inspect(Object.fromEntries(parts), options)}`;
  }
}

/**
 * @this {URLSearchParams}
 * @param {number} depth
 * @param {{breakLength: number}} options
 * @param {Function} inspect
 */
function showParams(depth, options, inspect) {
  if (depth < 0) return '[Object]';
  const pairs = [...this].map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
  const line = pairs.join(', ');
  if (line.length > options.breakLength) return `URLSearchParams {\n  ${pairs.join(',\n  ')} }`;
  return line ? `URLSearchParams { ${line} }` : 'URLSearchParams {}';
}
Object.defineProperty(URLSearchParams.prototype, inspectCustom, { value: showParams });

module.exports = { URL, URLSearchParams };
