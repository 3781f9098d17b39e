'use strict';
// URL, over the parser of whatwg-url. That package's own classes write the whole query at each
// change of a parameter, and copy all parameters at each step of an iterator.

const parser = require('whatwg-url');
const { makeInterface, toText } = require('../fetch/support');
const { URLSearchParams, followQuery, takeChangedQuery } = require('./search_params');

const errors = () => require('../../agent/errors');

const SHOWN_PARTS =
  'href origin protocol username password host hostname port pathname search searchParams hash';

/**
 * `null` if it is not valid.
 * @param {string} input
 * @param {string} [base]
 */
function parse(input, base) {
  const baseURL = base === undefined ? undefined : parser.basicURLParse(base);
  return baseURL === null ? null : parser.basicURLParse(input, { baseURL });
}

/**
 * Node's constructor throws from C++, so its error does not show the code in its text.
 * @param {unknown} input
 * @param {unknown} [base]
 */
function parseOrThrow(input, base) {
  const texts = { input: toText(input), ...(base !== undefined && { base: toText(base) }) };
  const record = parse(texts.input, texts.base);
  if (record) return record;
  throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', ...texts });
}

/** @typedef {ReturnType<typeof parseOrThrow>} UrlRecord */

/**
 * @param {UrlRecord} url
 * @param {string} text
 * @param {string} stateOverride the part of the parser that reads it
 */
function change(url, text, stateOverride) {
  parser.basicURLParse(text, { url, stateOverride });
}

/** @param {UrlRecord} url */
const hasAuthority = (url) => !parser.cannotHaveAUsernamePasswordPort(url);

class URL {
  #record;
  /** @type {URLSearchParams | undefined} */
  #params;

  /** @param {unknown} input @param {unknown} [base] */
  constructor(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    this.#record = parseOrThrow(input, base);
  }

  /** @param {unknown} input @param {unknown} [base] */
  static canParse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    return parse(toText(input), base === undefined ? base : toText(base)) !== null;
  }

  /** @param {unknown} input @param {unknown} [base] */
  static parse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    return require('../fetch/inline_urls').createObjectURL(blob);
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    require('../fetch/inline_urls').revokeObjectURL(url);
  }

  /** The record, with what `searchParams` have done to the query. */
  get #whole() {
    const query = this.#params && takeChangedQuery(this.#params);
    if (query !== undefined) this.#record.query = query || null;
    return this.#record;
  }

  toString() {
    return parser.serializeURL(this.#whole);
  }

  get href() {
    return parser.serializeURL(this.#whole);
  }

  set href(value) {
    const params = this.#params;
    const input = toText(value);
    const record = parse(input);
    if (!record)
      throw Object.assign(errors().codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), {
        input,
      });
    this.#record = record;
    if (params) followQuery(params, this.#record.query);
  }

  get origin() {
    return parser.serializeURLOrigin(this.#record);
  }

  get protocol() {
    return `${this.#record.scheme}:`;
  }

  set protocol(value) {
    change(this.#record, `${toText(value)}:`, 'scheme start');
  }

  get username() {
    return this.#record.username;
  }

  set username(value) {
    const text = toText(value);
    if (hasAuthority(this.#record)) parser.setTheUsername(this.#record, text);
  }

  get password() {
    return this.#record.password;
  }

  set password(value) {
    const text = toText(value);
    if (hasAuthority(this.#record)) parser.setThePassword(this.#record, text);
  }

  get host() {
    const { host, port } = this.#record;
    return host === null ? '' : parser.serializeHost(host) + (port === null ? '' : `:${port}`);
  }

  set host(value) {
    const text = toText(value);
    if (!parser.hasAnOpaquePath(this.#record)) change(this.#record, text, 'host');
  }

  get hostname() {
    return this.#record.host === null ? '' : parser.serializeHost(this.#record.host);
  }

  set hostname(value) {
    const text = toText(value);
    if (!parser.hasAnOpaquePath(this.#record)) change(this.#record, text, 'hostname');
  }

  get port() {
    return `${this.#record.port ?? ''}`;
  }

  set port(value) {
    const text = toText(value);
    if (!hasAuthority(this.#record)) return;
    if (text === '') this.#record.port = null;
    else change(this.#record, text, 'port');
  }

  get pathname() {
    return parser.serializePath(this.#record);
  }

  set pathname(value) {
    const text = toText(value);
    if (parser.hasAnOpaquePath(this.#record)) return;
    this.#record.path = [];
    change(this.#record, text, 'path start');
  }

  get search() {
    const { query } = this.#whole;
    return query ? `?${query}` : '';
  }

  set search(value) {
    const text = toText(value);
    this.#record.query = text ? '' : null;
    if (text) change(this.#record, text.replace(/^\?/, ''), 'query');
    if (this.#params) followQuery(this.#params, this.#record.query);
  }

  get searchParams() {
    return (this.#params ??= new URLSearchParams(`?${this.#record.query ?? ''}`));
  }

  get hash() {
    return this.#record.fragment ? `#${this.#record.fragment}` : '';
  }

  set hash(value) {
    const text = toText(value);
    this.#record.fragment = text ? '' : null;
    if (text) change(this.#record, text.replace(/^#/, ''), 'fragment');
  }

  toJSON() {
    return parser.serializeURL(this.#whole);
  }

  /** @type {(depth: number, options: {showHidden?: boolean}) => unknown} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { inspect } = require('../../agent/inspect/inspect');
    const names = SHOWN_PARTS.split(' ');
    const parts = Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)]));
    if (options?.showHidden)
      Reflect.set(parts, Symbol('context'), new (require('./offsets').URLContext)(parts));
    return `${this.constructor.name} ${inspect(parts, options)}`;
  }
}

makeInterface(URL);
for (const name of ['canParse', 'parse', 'createObjectURL', 'revokeObjectURL'])
  Object.defineProperty(URL, name, { enumerable: true });

module.exports = /** @type {Pick<typeof import('node:url'), 'URL' | 'URLSearchParams'>} */ (
  /** @type {unknown} */ ({ URL, URLSearchParams })
);
