'use strict';
// util.MIMEType and MIMEParams: a media type, as the MIME Sniffing standard reads and writes it.

const { codedError } = require('../../agent/errors');

const NOT_IN_TOKEN = /[^\w!#$%&'*+.^`|~-]/;
const NOT_IN_VALUE = /[^\t -~\x80-\xff]/;
/** A name, and then a value in quotes or without them. */
const PARAMETER = /[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\[^]|[^"])*)"?[^;]*|([^;]*)))?;?/g;

/** @param {string} text */
const lowerCase = (text) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
/** @param {string} text */
const trimEnd = (text) => text.replace(/(?<![\t\n\r ])[\t\n\r ]+$/, '');
/** @param {string} text */
const isToken = (text) => text !== '' && !NOT_IN_TOKEN.test(text);

/**
 * @param {string} part
 * @param {string} whole
 * @param {number} index -1 if the part is missing
 */
function invalidSyntax(part, whole, index) {
  const place = index < 0 ? '' : ` at ${index}`;
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid${place}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/**
 * @param {string} text
 * @param {string} part
 */
function checkedToken(text, part, whole = text) {
  if (isToken(text)) return text;
  throw invalidSyntax(part, whole, text.search(NOT_IN_TOKEN));
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {unknown} name */
  delete(name) {
    this.#values.delete(lowerCase(`${name}`));
  }

  /** @param {unknown} name */
  get(name) {
    return this.#values.get(lowerCase(`${name}`)) ?? null;
  }

  /** @param {unknown} name */
  has(name) {
    return this.#values.has(lowerCase(`${name}`));
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const key = checkedToken(lowerCase(`${name}`), 'parameter name');
    const text = `${value}`;
    const fault = text.search(NOT_IN_VALUE);
    if (fault >= 0) throw invalidSyntax('parameter value', text, fault);
    this.#values.set(key, text);
  }

  *entries() {
    yield* this.#values.entries();
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  toString() {
    const quoted = (/** @type {string} */ text) =>
      isToken(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }
}

/**
 * A parameter that is malformed or repeated is left out.
 * @param {string} text
 */
function parseParameters(text) {
  const params = new MIMEParams();
  for (const [, name, quoted, bare = ''] of trimEnd(text).matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\([^])/g, '$1') ?? (trimEnd(bare) || undefined);
    if (value !== undefined && isToken(name) && !NOT_IN_VALUE.test(value) && !params.has(name))
      params.set(name, value);
  }
  return params;
}

class MIMEType {
  #type;
  #subtype;
  #params;

  /** @param {unknown} input */
  constructor(input) {
    const text = `${input}`;
    const match = /^[\t\n\r ]*(?![\t\n\r ])([^/]*)\/([^;]*);?/.exec(text);
    if (!match) throw invalidSyntax('type', text, text.trimStart().search(NOT_IN_TOKEN));
    this.#type = lowerCase(checkedToken(match[1], 'type', text));
    this.#subtype = lowerCase(checkedToken(trimEnd(match[2]), 'subtype', text));
    this.#params = parseParameters(text.slice(match[0].length));
  }

  /** @param {unknown} input */
  static parse(input) {
    const text = `${input}`;
    try {
      return new MIMEType(text);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = lowerCase(checkedToken(`${value}`, 'type'));
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = lowerCase(checkedToken(`${value}`, 'subtype'));
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = `${this.#params}`;
    return params ? `${this.essence};${params}` : this.essence;
  }
}

/** @type {(prototype: object, key: PropertyKey, value: Function) => void} */
const addAlias = (prototype, key, value) =>
  void Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
addAlias(MIMEParams.prototype, Symbol.iterator, MIMEParams.prototype.entries);
addAlias(MIMEParams.prototype, 'toJSON', MIMEParams.prototype.toString);
addAlias(MIMEType.prototype, 'toJSON', MIMEType.prototype.toString);

module.exports = { MIMEParams, MIMEType };
