'use strict';
// A stream's `_handle`, which holds its codec. Node does not document it, but packages such as
// pngjs and tar drive it themselves.

const { codedError } = require('../../agent/errors');

/** @import { Codec } from '../../web/compression/zlib_binding' */

class Handle {
  isWriting = false;
  /** What the last `writeSync` left of the room for its output, and of its input. */
  left = new Uint32Array(2);
  #open;
  #fail;
  /** @type {Codec | undefined} */
  #codec;

  /**
   * @param {() => Codec} open
   * @param {(message: string) => void} fail hears of what goes wrong in `writeSync`
   */
  constructor(open, fail) {
    this.#open = open;
    this.#fail = fail;
    this.#codec = open();
  }

  get codec() {
    if (this.#codec) return this.#codec;
    throw closedError();
  }

  reset() {
    if (this.isWriting) throw new Error('Cannot reset zlib stream while a write is in progress');
    this.#codec = this.#open();
  }

  close() {
    this.#codec = undefined;
  }

  /**
   * @param {number} flush
   * @param {Uint8Array | null} input
   * @param {number} from
   * @param {number} length
   * @param {Uint8Array} output
   * @param {number} to
   * @param {number} room
   */
  writeSync(flush, input, from, length, output, to, room) {
    const { codec } = this;
    codec.feed(input?.subarray(from, from + length) ?? new Uint8Array());
    const outcome = codec.run(flush, room);
    if (typeof outcome === 'string') {
      this.left.set([room, codec.unused]);
      return this.#fail(outcome);
    }
    output.set(outcome, to);
    this.left.set([room - outcome.length, codec.unused]);
  }
}

function closedError() {
  return codedError(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
}

module.exports = { Handle, closedError };
