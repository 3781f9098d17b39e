'use strict';
// One HTTP/1.1 connection: a request at a time, and between them a place in the pool.

const { now, startHiddenTimer, webHost } = require('../../agent/agent_binding');
const { headerValue } = require('../fetch/support');
const { END_OF_FILE } = require('../net/connection_binding');
const { malformedResponse, socketError, wrongResponseLength } = require('./errors');
const { BODY, COMPLETE, HEAD, NEEDS_INPUT, createResponseParser } = require('./parser_binding');

/**
 * @typedef {object} Flight
 * @property {import('./request_writer').RequestWriter} writer
 * @property {boolean} wantsHeadOnly
 * @property {import('../fetch/transport').Receiver | undefined} receiver until it is cancelled
 * @property {boolean} [hasAnswer] some bytes have come
 * @property {boolean} [hasHead] and the final head among them
 * @property {boolean} [hasLength]
 */

const rules = webHost.networkRules();

/** An idle connection is given up this many milliseconds before the server says that it will be. */
const KEEP_ALIVE_MARGIN = 2000;

/** @type {Map<string, Set<ClientConnection>>} By origin. */
const idleConnections = new Map();

/**
 * @param {import('./parser_binding').Parser} parser
 * @returns {import('../fetch/transport').Head}
 */
function takeHead(parser) {
  const [statusText, ...lines] = parser.takeLines();
  /** @type {import('../fetch/transport').HeaderList} */
  const headers = [];
  for (let i = 0; i < lines.length; i += 2) headers.push([lines[i].toLowerCase(), lines[i + 1]]);
  return { status: parser.statusCode, statusText, headers };
}

class ClientConnection {
  #connection;
  #origin;
  #parser = createResponseParser(rules.headLimit, rules.isLenient);
  /** @type {Flight | undefined} */
  #flight;
  #isParsing = false;
  #idleTime = rules.idleTime;
  #idleUntil = 0;
  #hasTimer = false;

  /**
   * @param {import('../net/connection_binding').Connection & {onerror?: Function}} connection
   * @param {string} origin
   */
  constructor(connection, origin) {
    this.#connection = connection;
    this.#origin = origin;
    connection.onread = (bytes) => this.#receive(bytes);
    connection.onend = (status) => this.#receiveEnd(status);
    connection.onerror = (/** @type {unknown} */ error) => this.#close(error);
    connection.readStart();
  }

  /** @param {string} origin */
  static takeIdle(origin) {
    const [idle] = idleConnections.get(origin) ?? [];
    if (idle) idle.#leavePool();
    return idle;
  }

  /**
   * @param {Flight} flight
   * @returns {import('../fetch/transport').Transfer}
   */
  send(flight) {
    const connection = this.#connection;
    const isCurrent = () => this.#flight === flight;
    this.#flight = flight;
    connection.ref();
    flight.writer.start(connection, (cause) => void (isCurrent() && this.#close(cause)));
    return {
      setPaused(paused) {
        if (isCurrent()) connection[paused ? 'readStop' : 'readStart']();
      },
      // The rest of the response may be in the input at hand, and then the connection is kept.
      cancel: () => {
        flight.receiver = undefined;
        if (isCurrent() && !this.#isParsing) this.#close();
      },
    };
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    const flight = this.#flight;
    if (!flight) return this.#close();
    flight.hasAnswer = this.#isParsing = true;
    try {
      this.#parse(flight, bytes);
    } finally {
      this.#isParsing = false;
    }
    if (this.#flight === flight && !flight.receiver) this.#close();
  }

  /** @param {Flight} flight @param {Uint8Array} bytes */
  #parse(flight, bytes) {
    const parser = this.#parser;
    for (let position = 0; this.#flight === flight; position = parser.position) {
      const event = parser.next(bytes, position);
      if (event === NEEDS_INPUT) return;
      if (event === HEAD) this.#receiveHead(flight);
      else if (event === BODY)
        flight.receiver?.data(bytes.subarray(parser.bodyStart, parser.bodyEnd));
      else if (event !== COMPLETE) this.#close(malformedResponse(parser));
      else if (flight.hasHead) this.#complete(flight, parser.position === bytes.length);
    }
  }

  /** @param {Flight} flight */
  #receiveHead(flight) {
    const parser = this.#parser;
    const head = takeHead(parser);
    const { status, headers } = head;
    if (status === 101) return this.#close(socketError('bad upgrade'));
    if (status < 200) return;
    if (flight.wantsHeadOnly || status === 204 || status === 304) parser.skipBody(false);

    const seconds = /timeout=(\d+)/.exec(headerValue(headers, 'keep-alive') ?? '')?.[1];
    if (!parser.keepAlive) this.#idleTime = 0;
    else if (seconds && this.#idleTime < Infinity)
      this.#idleTime = Math.min(Number(seconds), 600) * 1000 - KEEP_ALIVE_MARGIN;
    flight.hasHead = true;
    flight.hasLength = headerValue(headers, 'content-length') !== undefined;
    flight.receiver?.head(head);
  }

  /** @param {number} status */
  #receiveEnd(status) {
    const flight = this.#flight;
    if (status !== END_OF_FILE) this.#close(rules.systemError(status, 'read'));
    else if (flight?.hasHead && this.#parser.finish() === COMPLETE) this.#complete(flight, false);
    else if (flight?.hasLength && !this.#parser.keepAlive) this.#close(wrongResponseLength());
    else this.#close(socketError('other side closed'));
  }

  /** @param {Flight} flight @param {boolean} isClean nothing has followed the response */
  #complete({ writer, receiver }, isClean) {
    this.#flight = undefined;
    this.#parser.takeLines(); // the trailers
    if (isClean && writer.isDone && writer.keepsAlive && this.#idleTime > 0) {
      this.#joinPool();
    } else {
      this.#close();
      writer.cancel();
    }
    receiver?.end();
  }

  #joinPool() {
    idleConnections.set(this.#origin, (idleConnections.get(this.#origin) ?? new Set()).add(this));
    this.#connection.unref();
    this.#connection.readStart();
    if (this.#idleTime === Infinity) return;
    this.#idleUntil = now() + this.#idleTime;
    if (!this.#hasTimer) this.#expireAfter(this.#idleTime);
  }

  /**
   * Such a timer cannot be cleared, so one serves for many idle times.
   * @param {number} delay
   */
  #expireAfter(delay) {
    this.#hasTimer = true;
    startHiddenTimer(() => {
      this.#hasTimer = false;
      if (!idleConnections.get(this.#origin)?.has(this)) return;
      const left = this.#idleUntil - now();
      if (left >= 1) this.#expireAfter(left);
      else this.#close();
    }, delay);
  }

  #leavePool() {
    const pool = idleConnections.get(this.#origin);
    if (pool?.delete(this) && pool.size === 0) idleConnections.delete(this.#origin);
  }

  /** @param {unknown} [cause] for the request in flight */
  #close(cause) {
    const flight = this.#flight;
    this.#flight = undefined;
    this.#leavePool();
    this.#connection.close();
    flight?.writer.cancel();
    flight?.receiver?.fail(cause);
  }
}

module.exports = { ClientConnection, takeHead };
