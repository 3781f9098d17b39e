'use strict';

const { webHost } = require('../../agent/agent_binding');
const { AbortController, AbortSignal } = require('../events/events_binding');
const { BodyOwner, bodyOf, giveBody, setBody } = require('./body');
const { resolveUrl } = require('./exchange');
const { Headers, TOKEN } = require('./headers');
const { makeInterface, showAs } = require('./support');

/** The options that are plain values, and their defaults. */
const SETTINGS = {
  cache: 'default',
  credentials: 'same-origin',
  duplex: 'half',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
  referrer: 'about:client',
  referrerPolicy: '',
};

/** @param {unknown} method */
function normalizeMethod(method) {
  const text = `${method}`;
  if (!TOKEN.test(text)) throw new TypeError(`'${text}' is not a valid HTTP method.`);
  if (/^(CONNECT|TRACE|TRACK)$/i.test(text))
    throw new TypeError(`'${text}' HTTP method is unsupported.`);
  return /^(DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(text) ? text.toUpperCase() : text;
}

/** @param {unknown} input */
function parseUrl(input) {
  try {
    return resolveUrl(input);
  } catch (cause) {
    throw webHost.invalidUrlError(input, cause);
  }
}

/** @param {unknown} input */
function parseTarget(input) {
  const url = parseUrl(input);
  if (!url.username && !url.password) return url.href;
  throw new TypeError(
    `Request cannot be constructed from a URL that includes credentials: ${input}`,
  );
}

const CHOICES = {
  cache: 'default no-store reload no-cache force-cache only-if-cached',
  credentials: 'omit same-origin include',
  duplex: 'half',
  mode: 'same-origin no-cors cors',
  redirect: 'follow manual error',
  referrerPolicy:
    ' no-referrer no-referrer-when-downgrade same-origin origin strict-origin ' +
    'origin-when-cross-origin strict-origin-when-cross-origin unsafe-url',
};

/** @param {string} name @param {unknown} value */
function parseSetting(name, value) {
  if (name === 'keepalive') return Boolean(value);
  const text = `${value}`;
  if (name === 'referrer') return text && parseUrl(text).href;
  if (Reflect.get(CHOICES, name)?.split(' ').includes(text) ?? true) return text;
  throw new TypeError(`Request constructor: ${text} is not an accepted value of ${name}.`);
}

/** @type {(request: Request) => Record<string, any>} */
let settingsOf;

class Request extends BodyOwner {
  /** @type {string} */
  #url;
  /** @type {string} */
  #method;
  /** @type {Headers} */
  #headers;
  /** @type {AbortSignal} */
  #signal;
  /** @type {Record<string, unknown>} */
  #settings = {};

  static {
    settingsOf = (request) => request.#settings;
    for (const name of Object.keys(SETTINGS)) {
      /** @this {Request} */
      const get = function () {
        return this.#settings[name];
      };
      Object.defineProperty(this.prototype, name, { get, configurable: true });
    }
  }

  /**
   * @param {unknown} input
   * @param {Record<string, any> | null} [options]
   */
  constructor(input, options = undefined) {
    if (arguments.length === 0) throw new TypeError('Request: 1 argument required, but 0 found.');
    super();
    const init = options ?? {};
    if (init.dispatcher)
      throw require('../../agent/errors').missingApi("fetch's dispatcher option");
    const model = input instanceof Request ? input : undefined;
    this.#url = model ? model.#url : parseTarget(input);
    this.#method = normalizeMethod(init.method ?? model?.method ?? 'GET');
    this.#headers = new Headers(init.headers ?? model?.headers);
    for (const [name, usual] of Object.entries(SETTINGS)) {
      const given = init[name];
      const inherited = model ? model.#settings[name] : usual;
      this.#settings[name] =
        given === undefined || given === inherited ? inherited : parseSetting(name, given);
    }
    const signal = init.signal === undefined ? model?.signal : init.signal;
    if (signal && !(signal instanceof AbortSignal))
      throw new TypeError('signal is not an AbortSignal.');
    this.#signal = signal ? webHost.followSignal(signal) : new AbortController().signal;

    if (init.body !== undefined && init.body !== null) {
      giveBody(this, init.body, this.#headers);
      if (!bodyOf(this)?.bytes && init.duplex === undefined)
        throw new TypeError('RequestInit: duplex option is required when sending a body.');
    } else if (model) {
      setBody(this, bodyOf(model)?.take() ?? null);
    }
    if (bodyOf(this) && (this.#method === 'GET' || this.#method === 'HEAD')) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
  }

  get url() {
    return this.#url;
  }

  get method() {
    return this.#method;
  }

  get headers() {
    return this.#headers;
  }

  get signal() {
    return this.#signal;
  }

  clone() {
    const { method, headers, signal } = this;
    const copy = new Request(this.#url, { ...this.#settings, method, headers, signal });
    setBody(copy, bodyOf(this)?.clone() ?? null);
    return copy;
  }
}

makeInterface(Request);
showAs(Request, ({ method, url, headers, redirect }) => ({ method, url, headers, redirect }));

module.exports = { Request, normalizeMethod, settingsOf };
