'use strict';
// An open WebSocket's connection: messages both ways, pings, and the closing handshake.

const { TextDecoder } = require('../encoding/encoding');
const { concatenate, utf8BytesOf } = require('../fetch/support');
const { IN_PROGRESS } = require('../net/connection_binding');
const {
  CloseCode,
  FrameReader,
  Opcode,
  ProtocolError,
  encodeFrame,
  isApplicationCode,
} = require('./frames');

/**
 * @typedef {{code: number, reason: string}} CloseFrame
 * @typedef {object} Owner
 * @property {(data: string | Uint8Array) => void} message
 * @property {(size: number) => void} sent so many bytes of messages are with the system
 * @property {() => void} closing the server has begun the closing handshake
 * @property {(closeFrame: CloseFrame | undefined, error?: unknown) => void} closed
 */

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** @param {Uint8Array} bytes */
function textOf(bytes) {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new ProtocolError('A text is not valid UTF-8', CloseCode.INVALID_DATA);
  }
}

/** @param {Uint8Array} payload of a Close frame */
function parseCloseFrame(payload) {
  if (payload.length === 0) return { code: CloseCode.NONE, reason: '' };
  const code = payload.length < 2 ? 0 : (payload[0] << 8) | payload[1];
  const isDefined = code >= CloseCode.NORMAL && code <= CloseCode.LAST_DEFINED;
  const isNeverSent = code >= CloseCode.RESERVED && code <= CloseCode.ABNORMAL;
  if (isNeverSent || (!isDefined && !isApplicationCode(code)))
    throw new ProtocolError('Invalid close code');
  return { code, reason: textOf(payload.subarray(2)) };
}

class Channel {
  #connection;
  #owner;
  #reader = new FrameReader();
  /** @type {Uint8Array[]} Frames that wait for the write in progress. */
  #unsent = [];
  #unsentSize = 0;
  #isWriting = false;
  #hasSentClose = false;
  #isOver = false;
  /** @type {CloseFrame | undefined} */
  #closeFrame;

  /** @param {import('./handshake').Connection} connection @param {Owner} owner */
  constructor(connection, owner) {
    this.#connection = connection;
    this.#owner = owner;
    connection.onread = (bytes) => this.receive(bytes);
    connection.onend = () => this.#end();
    connection.onerror = (/** @type {unknown} */ error) => this.#end(error);
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    if (!this.#closeFrame) this.#reader.push(bytes);
    try {
      for (let frame; !this.#closeFrame && !this.#isOver && (frame = this.#reader.next());)
        this.#handle(frame.opcode, frame.payload);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.close(error.code);
      this.#end(error);
    }
  }

  /** @param {number} opcode @param {Uint8Array} payload */
  #handle(opcode, payload) {
    if (opcode === Opcode.TEXT) this.#owner.message(textOf(payload));
    if (opcode === Opcode.BINARY) this.#owner.message(payload);
    if (opcode === Opcode.PING) this.#write(Opcode.PONG, payload);
    if (opcode !== Opcode.CLOSE) return;
    const { code } = (this.#closeFrame = parseCloseFrame(payload));
    this.close(code === CloseCode.NONE ? undefined : code);
    this.#owner.closing();
  }

  /** @param {Uint8Array} payload @param {boolean} isText */
  send(payload, isText) {
    this.#unsentSize += payload.length;
    this.#write(isText ? Opcode.TEXT : Opcode.BINARY, payload);
  }

  /** The server then ends the connection. @param {number} [code] */
  close(code, reason = '') {
    const parts = code === undefined ? [] : [Uint8Array.of(code >> 8, code), utf8BytesOf(reason)];
    this.#write(Opcode.CLOSE, concatenate(parts));
    this.#hasSentClose = true;
  }

  /** @param {number} opcode @param {Uint8Array} payload */
  #write(opcode, payload) {
    if (this.#hasSentClose || this.#isOver) return;
    this.#unsent.push(encodeFrame(opcode, payload));
    if (!this.#isWriting) this.#flush();
  }

  /** A write that fails is followed by the end of the input. */
  #flush() {
    const size = this.#unsentSize;
    this.#unsentSize = 0;
    this.#isWriting = true;
    this.#connection.onfinished = (status) => {
      if (status < 0) return;
      this.#isWriting = false;
      if (size > 0) this.#owner.sent(size);
      if (this.#unsent.length > 0) this.#flush();
    };
    const status = this.#connection.write(concatenate(this.#unsent.splice(0)));
    if (status !== IN_PROGRESS) this.#connection.onfinished(status);
  }

  /** @param {unknown} [error] */
  #end(error) {
    this.#isOver = true;
    this.#connection.close();
    this.#owner.closed(this.#closeFrame, error);
  }
}

module.exports = { Channel };
