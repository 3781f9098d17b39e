'use strict';
// From a socket's bytes to incoming messages: what the two ends of a connection have in common.

const { resumeSocket } = require('./incoming_message');
const { MAX_HEADER_SIZE, validationOf } = require('./parsing_options');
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
 * @property {(message: any, keepsAlive: boolean) => void} onHead
 * @property {(message: any, rest: Buffer) => void} onUpgrade
 * @property {() => void} [onComplete]
 * @property {(error: Error) => void} onMalformed
 * @property {() => void} onInputUsed
 * @property {() => void} [onSocketSent]
 * @property {(request: any) => any} [responseTo]
 */

/** Node's documents say 2,000, but that counts names and values apart. */
const MAX_HEADER_COUNT = 1000;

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
    const validation = validationOf(settings);
    this.socket = socket;
    this.settings = settings;
    this.receiver = receiver;
    socket._handle?.markAsHttp?.(); // A socket may be any duplex stream.
    this.parser = createParser(
      settings.maxHeaderSize || MAX_HEADER_SIZE,
      validation === 'insecure',
      validation === 'relaxed',
    );
  }

  /** For a server: a header that was dropped might have framed the request for a proxy behind it. */
  refuseExtraHeaders() {
    this.parser.limitHeaders(this.settings.maxHeadersCount ?? MAX_HEADER_COUNT);
  }

  /** @param {Buffer} input */
  read(input) {
    let position = 0;
    do position = this.readPiece(input, position);
    while (position > 0);
  }

  /**
   * Reads from `position` to the end of a piece of a body, and returns that place. Once there is
   * nothing more to do with this input, it returns 0.
   * @param {Buffer} input
   * @param {number} position
   * @returns {number}
   */
  readPiece(input, position) {
    if (this.#interrupted) {
      this.receiver.onMalformed(parseError('HPE_JS_EXCEPTION', 'JS Exception'));
      return 0;
    }
    const parser = this.parser;
    try {
      while (!this.stopped) {
        const event = parser.next(input, position);
        if (event === NEEDS_INPUT) {
          this.receiver.onInputUsed();
          break;
        }
        position = parser.position;
        if (event === HEAD) this.#begin();
        else if (event === COMPLETE) this.#complete();
        else if (event !== UPGRADE || this.incoming.upgrade)
          return this.#endPiece(event, input, position);
      }
      return 0;
    } catch (error) {
      this.#interrupted = true;
      throw error;
    }
  }

  /**
   * @param {number} event
   * @param {Buffer} input
   * @param {number} position
   */
  #endPiece(event, input, position) {
    const { parser, receiver, incoming } = this;
    if (event === BODY) {
      const piece = input.subarray(parser.bodyStart, parser.bodyEnd);
      if (!incoming._dumped && !incoming.push(piece)) this.socket.pause();
      return position;
    }
    if (event === UPGRADE) receiver.onUpgrade(incoming, input.subarray(position));
    else receiver.onMalformed(this.#failure({ bytesParsed: position, rawPacket: input }));
    return 0;
  }

  #begin() {
    const message = (this.incoming = this.receiver.createMessage());
    message.joinDuplicateHeaders = this.settings.joinDuplicateHeaders;
    const headerLimit = this.settings.maxHeadersCount ?? MAX_HEADER_COUNT;
    this.receiver.onHead(message, this.parser.takeHead(message, headerLimit));
  }

  #complete() {
    const incoming = this.incoming;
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

module.exports = { MessageReader, connectionReset };
