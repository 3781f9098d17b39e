'use strict';
// XMLHttpRequest. Whatever fires events is a generator of them: see steps_binding.d.ts.

const { DOMException } = require('../../../web/dom_exception');
const { Event, EventTarget, defineHandlers, fire } = require('../../../web/events/events_binding');
const { extractBody } = require('../../../web/fetch/body');
const { Exchange, resolveUrl } = require('../../../web/fetch/exchange');
const { Headers } = require('../../../web/fetch/headers');
const { normalizeMethod } = require('../../../web/fetch/request');
const { makeInterface } = require('../../../web/fetch/support');
const { ORIGIN } = require('../../loader/address_binding');
const { ProgressEvent, queueSteps } = require('./steps_binding');
const { Received } = require('./xhr_response');

/** @typedef {import('./steps_binding').Steps} Steps */

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ['', 'text', 'json', 'arraybuffer', 'blob', 'document'];
const { setTimeout, clearTimeout } = globalThis;

/** @param {Steps} steps */
function runSteps(steps) {
  for (const [target, event] of steps) fire(target, event);
}

/** @type {(method: string, name: string, reason: string) => Error} */
function failure(method, name, reason) {
  return new DOMException(`Failed to execute '${method}' on 'XMLHttpRequest': ${reason}`, name);
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 * @returns {Steps}
 */
function* progressEvents(target, types, progress = {}) {
  for (const type of types) yield [target, new ProgressEvent(type, progress)];
}

class XMLHttpRequestEventTarget extends EventTarget {}
class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

/** One call of send(), until it ends. */
class Sending {
  /** @type {Exchange | undefined} */
  exchange;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;
  /** @type {number | undefined} The size of the request's body, while that is on its way. */
  uploading;
}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = UNSENT;
  /** @type {{url: import('../../../web/fetch/transport').URL, method: string, headers: Headers, isAsync: boolean} | undefined} */
  #request;
  /** @type {Sending | undefined} */
  #sending;
  #received = new Received();
  #responseType = '';
  /** @type {string | undefined} */
  #mimeType;
  #upload = new XMLHttpRequestUpload();
  timeout = 0;
  withCredentials = false;

  /**
   * @param {number} state
   * @returns {Steps}
   */
  *#enter(state) {
    this.#state = state;
    yield [this, new Event('readystatechange')];
  }

  #stopSending() {
    this.#sending?.exchange?.cancel();
    clearTimeout(this.#sending?.timer);
    this.#sending = undefined;
  }

  /** @param {string} method */
  #requestToSend(method) {
    if (this.#request && this.#state === OPENED && !this.#sending) return this.#request;
    throw failure(method, 'InvalidStateError', "The object's state must be OPENED.");
  }

  /** @type {(method: unknown, url: unknown, isAsync?: unknown) => void} */
  open(method, url, isAsync = true) {
    try {
      const request = { method: normalizeMethod(method), url: resolveUrl(url) };
      this.#request = { ...request, headers: new Headers(), isAsync: Boolean(isAsync) };
    } catch (error) {
      throw failure('open', 'SyntaxError', /** @type {Error} */ (error).message);
    }
    this.#stopSending();
    this.#received = new Received();
    if (this.#state !== OPENED) runSteps(this.#enter(OPENED));
  }

  /** @type {(name: unknown, value: unknown) => void} */
  setRequestHeader(name, value) {
    const { headers } = this.#requestToSend('setRequestHeader');
    try {
      headers.append(name, value);
    } catch (error) {
      throw failure('setRequestHeader', 'SyntaxError', /** @type {Error} */ (error).message);
    }
  }

  /** @param {unknown} content */
  send(content = null) {
    const { url, method, headers, isAsync } = this.#requestToSend('send');
    const hasBody = content !== null && method !== 'GET' && method !== 'HEAD';
    const extracted = hasBody ? extractBody(content) : undefined;
    if (extracted?.type && !headers.has('content-type'))
      headers.set('content-type', extracted.type);
    const body = extracted?.body.bytes ?? null;
    const request = { url, method, headers: [...headers.entries()], body };
    if (!isAsync) return this.#sendNow(request);

    const sending = (this.#sending = new Sending());
    sending.uploading = body?.length;
    runSteps(progressEvents(this, ['loadstart']));
    if (body) runSteps(progressEvents(this.#upload, ['loadstart'], { total: body.length }));
    if (this.#sending === sending) this.#startExchange(sending, request);
  }

  /**
   * @param {Sending} sending
   * @param {import('../../../web/fetch/transport').Outgoing} request
   */
  #startExchange(sending, request) {
    /** @param {() => Steps} makeSteps */
    const later = (makeSteps) => queueSteps(this.#whileCurrent(sending, makeSteps));
    if (this.timeout > 0) {
      sending.timer = setTimeout(() => later(() => this.#fail('timeout')), this.timeout);
    }
    try {
      sending.exchange = new Exchange(request, 'follow', {
        head: (head) => later(() => this.#receiveHead(sending, head)),
        data: (bytes) => later(() => this.#receiveData(bytes)),
        end: () => later(() => this.#succeed()),
        fail: () => later(() => this.#fail('error')),
      });
    } catch {
      later(() => this.#fail('error'));
    }
  }

  /**
   * Stops the steps if a listener aborts the request or opens another. Steps that end the request
   * themselves go on.
   * @param {Sending} sending
   * @param {() => Steps} makeSteps
   * @returns {Steps}
   */
  *#whileCurrent(sending, makeSteps) {
    if (this.#sending !== sending) return;
    for (const step of makeSteps()) {
      const wasCurrent = this.#sending === sending;
      yield step;
      if (wasCurrent && this.#sending !== sending) return;
    }
  }

  /**
   * @param {Sending} sending
   * @param {import('../../../web/fetch/exchange').FinalHead} head
   * @returns {Steps}
   */
  *#receiveHead(sending, head) {
    const total = sending.uploading;
    sending.uploading = undefined;
    if (total !== undefined) {
      const progress = { loaded: total, total, lengthComputable: true };
      yield* progressEvents(this.#upload, ['progress', 'load', 'loadend'], progress);
    }
    this.#received = new Received(head, head.url.href);
    yield* this.#enter(HEADERS_RECEIVED);
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Steps}
   */
  *#receiveData(bytes) {
    if (bytes.length === 0) return;
    this.#received.add(bytes);
    yield* this.#enter(LOADING);
    yield* progressEvents(this, ['progress'], this.#received.progress);
  }

  /** @returns {Steps} */
  *#succeed() {
    const { progress } = this.#received;
    this.#stopSending();
    yield* this.#enter(DONE);
    if (this.#state === DONE) yield* progressEvents(this, ['load', 'loadend'], progress);
  }

  /**
   * @param {string} type
   * @returns {Steps}
   */
  *#fail(type) {
    const wasUploading = this.#sending?.uploading !== undefined;
    this.#stopSending();
    this.#received = new Received();
    yield* this.#enter(DONE);
    if (wasUploading) yield* progressEvents(this.#upload, [type, 'loadend']);
    yield* progressEvents(this, [type, 'loadend']);
  }

  /** @param {import('../../../web/fetch/transport').Outgoing} request */
  #sendNow(request) {
    if (request.url.origin !== ORIGIN) {
      throw failure(
        'send',
        'NotSupportedError',
        "gyre reads only the page's origin synchronously.",
      );
    }
    const response = require('./folder_transport').sendNow(request);
    if (!response) {
      this.#state = DONE;
      throw failure('send', 'NetworkError', `Failed to load '${request.url.href}'.`);
    }
    this.#received = new Received(response.head, response.url);
    this.#received.add(response.bytes);
    runSteps(this.#succeed());
  }

  abort() {
    if (this.#sending) runSteps(this.#fail('abort'));
    if (this.#state !== DONE) return;
    this.#state = UNSENT;
    this.#received = new Received();
  }

  /** @param {unknown} type */
  overrideMimeType(type) {
    this.#mimeType = `${type}`;
  }

  /** @param {unknown} name */
  getResponseHeader(name) {
    const wanted = `${name}`.toLowerCase();
    return [...this.#received.headers.entries()].find(([key]) => key === wanted)?.[1] ?? null;
  }

  getAllResponseHeaders() {
    return [...this.#received.headers.entries()]
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
  }

  get readyState() {
    return this.#state;
  }

  get upload() {
    return this.#upload;
  }

  get status() {
    return this.#received.status;
  }

  get statusText() {
    return this.#received.statusText;
  }

  get responseURL() {
    return this.#received.url;
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(type) {
    if (this.#state >= LOADING) {
      throw failure('responseType', 'InvalidStateError', 'The response is loading or done.');
    }
    if (RESPONSE_TYPES.includes(type)) this.#responseType = type;
  }

  get #wantsText() {
    return this.#responseType === '' || this.#responseType === 'text';
  }

  get responseText() {
    if (this.#wantsText) return this.#received.text;
    throw failure('responseText', 'InvalidStateError', "The responseType is not '' or 'text'.");
  }

  get response() {
    if (this.#wantsText) return this.#received.text;
    if (this.#state !== DONE || this.status === 0) return null;
    return this.#received.as(this.#responseType, this.#mimeType);
  }
}

const PROGRESS_TYPES = ['loadstart', 'progress', 'abort', 'error', 'load', 'timeout', 'loadend'];
defineHandlers(XMLHttpRequestEventTarget.prototype, ...PROGRESS_TYPES.map((type) => `on${type}`));
defineHandlers(XMLHttpRequest.prototype, 'onreadystatechange');
[XMLHttpRequestEventTarget, XMLHttpRequestUpload, XMLHttpRequest].forEach(makeInterface);
Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES);

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload };
