'use strict';
// A request as bytes on a connection.

const { isUint8Array } = require('../../agent/brands');
const { encode } = require('../encoding/bytes_binding');
const { concatenate, headerValue } = require('../fetch/support');
const { IN_PROGRESS } = require('../net/connection_binding');
const { wrongRequestLength } = require('./errors');

/** These have a length even without a body. */
const USUALLY_WITH_BODY = ['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH'];
const FRAMING_HEADERS = ['host', 'connection', 'content-length'];

/** @param {string} text */
const latin1BytesOf = (text) => new Uint8Array(encode(text, 'latin1'));

/**
 * `undefined` if it is only known at the end.
 * @param {import('../fetch/transport').Outgoing} request
 */
function lengthOf({ headers, body }) {
  if (body === null) return 0;
  const declared = headerValue(headers, 'content-length');
  if (declared !== undefined && !/^\d+$/.test(declared)) throw wrongRequestLength();
  if (!(body instanceof Uint8Array)) return declared === undefined ? undefined : Number(declared);
  if (Number(declared ?? body.length) !== body.length) throw wrongRequestLength();
  return body.length;
}

class RequestWriter {
  /** All of the request is with the system. */
  isDone = false;
  #head;
  #body;
  #length;
  /** @type {import('web-streams-polyfill').ReadableStreamDefaultReader<unknown> | undefined} */
  #reader;

  /**
   * Throws if the body is not as long as a header says.
   * @param {import('../fetch/transport').Outgoing} request
   */
  constructor(request) {
    const { url, method, headers, body } = request;
    this.#body = body;
    this.#length = lengthOf(request);
    const wish = headerValue(headers, 'connection')?.toLowerCase() ?? 'keep-alive';
    this.keepsAlive = wish === 'keep-alive';
    const target = url.pathname + (url.search || (/^[^#]*\?/.test(url.href) ? '?' : ''));
    const lines = [`${method} ${target} HTTP/1.1`, `host: ${url.host}`, `connection: ${wish}`];
    for (const [name, value] of headers) {
      if (!FRAMING_HEADERS.includes(name.toLowerCase())) lines.push(`${name}: ${value}`);
    }
    if (this.#length === undefined) lines.push('transfer-encoding: chunked');
    else if (this.#length > 0 || USUALLY_WITH_BODY.includes(method))
      lines.push(`content-length: ${this.#length}`);
    this.#head = latin1BytesOf(`${lines.join('\r\n')}\r\n\r\n`);
  }

  /**
   * A write that fails is not reported: the server may have answered already, and otherwise the
   * read fails too.
   * @param {import('../net/connection_binding').Connection} connection
   * @param {(cause: unknown) => void} fail for a stream that fails, or is of the wrong length
   */
  start(connection, fail) {
    /** @type {(bytes: Uint8Array, next: () => void) => void} */
    const write = (bytes, next) => {
      connection.onfinished = (status) => void (status === 0 && next());
      const status = connection.write(bytes);
      if (status !== IN_PROGRESS) connection.onfinished(status);
    };
    const finish = () => void (this.isDone = true);
    const body = this.#body;
    this.isDone = false; // a request may be sent again
    if (body === null) write(this.#head, finish);
    else if (body instanceof Uint8Array) write(concatenate([this.#head, body]), finish);
    else
      this.#upload(body, (bytes) => new Promise((next) => write(bytes, next))).then(finish, fail);
  }

  /**
   * @param {import('../fetch/transport').Stream} stream
   * @param {(bytes: Uint8Array) => Promise<void>} write
   */
  async #upload(stream, write) {
    const reader = (this.#reader = stream.getReader());
    let left = this.#length;
    await write(this.#head);
    for (let step; !(step = await reader.read()).done;) {
      const bytes = step.value;
      if (!isUint8Array(bytes)) throw new TypeError('Received non-Uint8Array chunk');
      if (bytes.length === 0) continue;
      if (left === undefined) {
        const size = latin1BytesOf(`${bytes.length.toString(16)}\r\n`);
        await write(concatenate([size, bytes, latin1BytesOf('\r\n')]));
      } else if ((left -= bytes.length) >= 0) {
        await write(bytes);
      } else {
        throw wrongRequestLength();
      }
    }
    if (left) throw wrongRequestLength();
    if (left === undefined) await write(latin1BytesOf('0\r\n\r\n'));
  }

  /** The connection has been closed. */
  cancel() {
    this.#reader?.cancel().catch(() => {});
  }
}

module.exports = { RequestWriter };
