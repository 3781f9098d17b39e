'use strict';
// Node's HTTP parser, as libraries that mock HTTP use it: msw and nock feed it what a program writes
// to their sockets. gyre's own `http` does not go through it.

const { missingFunctions } = require('../../agent/errors');
const binding = require('../../web/http/parser_binding');
const { fitsName, fitsValue } = require('../http/headers_binding');
const { MAX_HEADER_SIZE } = require('../http/parsing_options');
const { Buffer } = require('./buffer');

const methods = binding.methodNames.trim().split(' ');

/** What the callback for a head may return. */
const SKIP_BODY = 1;
const SKIP_BODY_AND_UPGRADE = 2;

/** Its callbacks are its properties at these indexes. */
const CALLBACKS = {
  kOnMessageBegin: 0,
  kOnHeaders: 1,
  kOnHeadersComplete: 2,
  kOnBody: 3,
  kOnMessageComplete: 4,
  kOnExecute: 5,
  kOnTimeout: 6,
};

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;

  #isForRequests = true;
  #parser = binding.createRequestParser(MAX_HEADER_SIZE, false);

  /**
   * @param {number} type
   * @param {object} [_resource]
   */
  initialize(type, _resource, maxHeaderSize = 0, lenience = 0) {
    this.#isForRequests = type === HTTPParser.REQUEST;
    const create = this.#isForRequests ? binding.createRequestParser : binding.createResponseParser;
    this.#parser = create(maxHeaderSize || MAX_HEADER_SIZE, lenience !== 0);
  }

  /**
   * @param {number} index
   * @param {unknown[]} values
   */
  #call(index, ...values) {
    return Object(this)[index]?.apply(this, values);
  }

  #reportHead() {
    const { major, minor, method, statusCode, upgrade, keepAlive } = this.#parser;
    const [text, ...headers] = this.#parser.takeLines();
    const line = this.#isForRequests
      ? [methods.indexOf(method), text, undefined, undefined]
      : [undefined, undefined, statusCode, text];
    this.#call(CALLBACKS.kOnMessageBegin);
    const answer = this.#call(
      CALLBACKS.kOnHeadersComplete,
      major,
      minor,
      headers,
      ...line,
      upgrade,
      keepAlive,
    );
    if (answer === SKIP_BODY || answer === SKIP_BODY_AND_UPGRADE)
      this.#parser.skipBody(answer !== SKIP_BODY);
  }

  #reportEnd() {
    const trailers = this.#parser.takeLines();
    if (trailers.length > 0) this.#call(CALLBACKS.kOnHeaders, trailers, '');
    this.#call(CALLBACKS.kOnMessageComplete);
  }

  /** @param {number} bytesParsed */
  #failure(bytesParsed) {
    const { errorCode: code, errorReason: reason } = this.#parser;
    return Object.assign(new Error('Parse Error'), { bytesParsed, code, reason });
  }

  /**
   * Gives how many bytes were HTTP, or an error.
   * @param {Buffer} input
   */
  execute(input) {
    const parser = this.#parser;
    for (let position = 0; ;) {
      const event = parser.next(input, position);
      position = parser.position;
      if (event === binding.NEEDS_INPUT) return input.length;
      if (event === binding.UPGRADE) return position;
      if (event === binding.FAILED) return this.#failure(position);
      if (event === binding.HEAD) this.#reportHead();
      else if (event === binding.COMPLETE) this.#reportEnd();
      else
        this.#call(
          CALLBACKS.kOnBody,
          Buffer.from(input.subarray(parser.bodyStart, parser.bodyEnd)),
        );
    }
  }

  finish() {
    if (!this.#parser.inMessage) return undefined;
    const event = this.#parser.finish();
    if (event === binding.COMPLETE) this.#reportEnd();
    return event === binding.FAILED ? this.#failure(0) : undefined;
  }

  // A parser holds only memory, and is in no server's list.
  close() {}
  free() {}
  remove() {}
}

Object.assign(HTTPParser, CALLBACKS);
Object.assign(
  HTTPParser.prototype,
  missingFunctions('HTTPParser', ['consume', 'getCurrentBuffer', 'pause', 'resume', 'unconsume']),
);

module.exports = {
  HTTPParser,
  methods,
  _checkInvalidHeaderChar: (/** @type {unknown} */ text) => !fitsValue(text),
  _checkIsHttpToken: (/** @type {string} */ text) => text !== '' && fitsName(text),
  ...missingFunctions('_http_common', ['freeParser', 'prepareError']),
};
