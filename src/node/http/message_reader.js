'use strict';
// From a socket's bytes to incoming messages: what the two ends of a connection have in common.

const { resumeSocket } = require('./incoming_message');
const {
  BODY,
  COMPLETE,
  FAILED,
  HEAD,
  NEEDS_INPUT,
  UPGRADE,
} = require('../../web/http/parser_binding');

/**
 * @typedef {object} Receiver
 * @property {() => any} createMessage
 * @property {(message: any, text: string) => void} onHead `text` is the target or status text
 * @property {(message: any, rest: Buffer) => void} onUpgrade
 * @property {() => void} [onComplete]
 * @property {(error: Error) => void} onMalformed
 * @property {() => void} onInputUsed
 */

const MAX_HEADER_SIZE = 16 * 1024;
const MAX_HEADER_COUNT = 2000;

/** @param {string} message */
function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/**
 * @param {string} code
 * @param {string} reason
 * @param {object} [details]
 */
function parseError(code, reason, details) {
  return Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }, details);
}

class MessageReader {
  /** @type {any} The latest message. */
  incoming = null;
  stopped = false;
  /** A listener threw, and the rest of that input is lost. */
  #interrupted = false;

  /**
   * @param {any} socket
   * @param {typeof import('../../web/http/parser_binding').createRequestParser} createParser
   * @param {Record<string, any>} settings a server or a request
   * @param {Receiver} receiver
   */
  constructor(socket, createParser, settings, receiver) {
    const { maxHeaderSize, insecureHTTPParser } = settings;
    this.socket = socket;
    this.settings = settings;
    this.receiver = receiver;
    socket._handle?.markAsHttp?.(); // A socket may be any duplex stream.
    this.parser = createParser(maxHeaderSize || MAX_HEADER_SIZE, Boolean(insecureHTTPParser));
  }

  /**
   * A server that reads straight from the handle runs the microtasks after each piece of a body:
   * `inSteps` returns the rest of the work there.
   * @param {Buffer} input
   * @param {boolean} [inSteps]
   * @returns {Function | undefined}
   */
  read(input, inSteps = false, position = 0) {
    const { parser, receiver } = this;
    if (this.#interrupted) {
      receiver.onMalformed(parseError('HPE_JS_EXCEPTION', 'JS Exception'));
      return undefined;
    }
    try {
      while (!this.stopped) {
        const event = parser.next(input, position);
        position = parser.position;
        if (!this.#handle(event, input)) break;
        if (event === BODY && inSteps) return () => this.read(input, true, position);
      }
    } catch (error) {
      this.#interrupted = true;
      throw error;
    }
    return undefined;
  }

  /**
   * @param {number} event
   * @param {Buffer} input
   * @returns {boolean} whether to go on
   */
  #handle(event, input) {
    const { parser, receiver, incoming } = this;
    switch (event) {
      case NEEDS_INPUT:
        receiver.onInputUsed();
        return false;
      case HEAD:
        this.#begin();
        return true;
      case BODY:
        if (incoming._dumped) return true;
        if (!incoming.push(input.subarray(parser.bodyStart, parser.bodyEnd))) this.socket.pause();
        return true;
      case COMPLETE:
        this.#complete();
        return true;
      case UPGRADE:
        if (!incoming.upgrade) return true;
        receiver.onUpgrade(incoming, input.subarray(parser.position));
        return false;
      default:
        receiver.onMalformed(this.#failure({ bytesParsed: parser.position, rawPacket: input }));
        return false;
    }
  }

  #begin() {
    const { parser, settings } = this;
    const lines = parser.takeLines();
    const text = /** @type {string} */ (lines.shift());
    const limit = 2 * (settings.maxHeadersCount ?? MAX_HEADER_COUNT);
    if (limit > 0 && lines.length > limit) lines.length = limit;

    const message = (this.incoming = this.receiver.createMessage());
    message.httpVersionMajor = parser.major;
    message.httpVersionMinor = parser.minor;
    message.httpVersion = parser.version;
    message.joinDuplicateHeaders = settings.joinDuplicateHeaders;
    message.upgrade = parser.upgrade;
    message.rawHeaders = lines;
    this.receiver.onHead(message, text);
  }

  #complete() {
    const { incoming } = this;
    const trailers = this.parser.takeLines();
    if (trailers.length > 0) incoming.rawTrailers = trailers;
    this.receiver.onComplete?.();
    incoming.complete = true;
    incoming.push(null);
    resumeSocket(this.socket);
  }

  /** @param {object} details */
  #failure(details) {
    return parseError(this.parser.errorCode, this.parser.errorReason, details);
  }

  /** The input has ended. Returns an error if that cuts a message short. */
  finish() {
    if (this.stopped) return undefined;
    this.stopped = true;
    const event = this.parser.finish();
    if (event === COMPLETE) this.#complete();
    return event === FAILED ? this.#failure({ bytesParsed: 0 }) : undefined;
  }
}

module.exports = { MAX_HEADER_SIZE, MessageReader, connectionReset };
