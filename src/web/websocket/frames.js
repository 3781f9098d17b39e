'use strict';
// The frames of RFC 6455, as a client writes and reads them.

const { fillRandom } = require('../../agent/agent_binding');
const { concatenate } = require('../fetch/support');

const Opcode = { CONTINUATION: 0, TEXT: 1, BINARY: 2, CLOSE: 8, PING: 9, PONG: 10 };
const CloseCode = {
  NORMAL: 1000,
  PROTOCOL_ERROR: 1002,
  RESERVED: 1004,
  NONE: 1005,
  ABNORMAL: 1006,
  INVALID_DATA: 1007,
  TOO_LARGE: 1009,
  LAST_DEFINED: 1014,
};
const FINAL = 0x80;
const RESERVED = 0x70;
const MASKED = 0x80;
const MAX_SHORT_LENGTH = 125;
/** In place of a length, these say that it follows in 16 or in 64 bits. */
const LENGTH_16 = 126;
const LENGTH_64 = 127;
const MAX_MESSAGE_SIZE = 128 << 20;

/** @param {number} code of a Close frame */
function isApplicationCode(code) {
  return code >= 3000 && code <= 4999;
}

/** The peer has broken the protocol. */
class ProtocolError extends Error {
  /** @param {string} message @param {number} code for the Close frame */
  constructor(message, code = CloseCode.PROTOCOL_ERROR) {
    super(message);
    this.code = code;
  }
}

/** @param {number} opcode @param {Uint8Array} payload */
function encodeFrame(opcode, payload) {
  const { length } = payload;
  const lengthSize = length <= MAX_SHORT_LENGTH ? 0 : length <= 0xffff ? 2 : 8;
  const start = 2 + lengthSize + 4;
  const frame = new Uint8Array(start + length);
  const view = new DataView(frame.buffer);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | (lengthSize === 0 ? length : lengthSize === 2 ? LENGTH_16 : LENGTH_64);
  if (lengthSize === 2) view.setUint16(2, length);
  if (lengthSize === 8) view.setBigUint64(2, BigInt(length));
  const mask = frame.subarray(start - 4, start);
  fillRandom(mask);
  for (let i = 0; i < length; i++) frame[start + i] = payload[i] ^ mask[i & 3];
  return frame;
}

/** Joins pieces of input into frames, and fragments into messages. */
class FrameReader {
  /** @type {Uint8Array[]} */
  #input = [];
  #inputSize = 0;
  /** The input is not joined before it has this size, so a long frame is copied once. */
  #neededSize = 2;
  /** @type {{opcode: number, fragments: Uint8Array[], size: number} | undefined} */
  #message;

  /** @param {Uint8Array} bytes */
  push(bytes) {
    this.#input.push(bytes);
    this.#inputSize += bytes.length;
  }

  /**
   * A whole message, or a control frame; `undefined` if that needs more input.
   * @returns {{opcode: number, payload: Uint8Array} | undefined}
   */
  next() {
    for (let frame; (frame = this.#nextFrame());) {
      const { opcode, isFinal, payload } = frame;
      if (opcode >= Opcode.CLOSE) return frame;
      if ((opcode === Opcode.CONTINUATION) !== Boolean(this.#message))
        throw new ProtocolError('A fragment is out of its place');
      const message = (this.#message ??= { opcode, fragments: [], size: 0 });
      if (payload.length > 0) message.fragments.push(payload);
      message.size += payload.length;
      if (!isFinal) continue;
      this.#message = undefined;
      return { opcode: message.opcode, payload: concatenate(message.fragments) };
    }
    return undefined;
  }

  #nextFrame() {
    if (this.#inputSize < this.#neededSize) return undefined;
    const input = this.#input.length > 1 ? concatenate(this.#input) : this.#input[0];
    this.#input = [input];
    const [first, second] = input;
    const opcode = first & 0x0f;
    const isFinal = (first & FINAL) !== 0;
    const isControl = opcode >= Opcode.CLOSE;
    if (first & RESERVED || second & MASKED || !Object.values(Opcode).includes(opcode))
      throw new ProtocolError('Invalid frame header');
    if (isControl && (!isFinal || second > MAX_SHORT_LENGTH))
      throw new ProtocolError('A control frame is too large, or in fragments');

    const start = second <= MAX_SHORT_LENGTH ? 2 : second === LENGTH_16 ? 4 : 10;
    if (input.length < (this.#neededSize = start)) return undefined;
    const view = new DataView(input.buffer, input.byteOffset);
    const length =
      start === 2 ? second : Number(start === 4 ? view.getUint16(2) : view.getBigUint64(2));
    if (!isControl && length + (this.#message?.size ?? 0) > MAX_MESSAGE_SIZE)
      throw new ProtocolError('A message is too large', CloseCode.TOO_LARGE);
    const end = start + length;
    if (input.length < (this.#neededSize = end)) return undefined;

    this.#input = [input.subarray(end)];
    this.#inputSize -= end;
    this.#neededSize = 2;
    return { opcode, isFinal, payload: input.subarray(start, end) };
  }
}

module.exports = { CloseCode, FrameReader, Opcode, ProtocolError, encodeFrame, isApplicationCode };
