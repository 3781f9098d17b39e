'use strict';
// CompressionStream and DecompressionStream. Each host does their work at moments of its own.

/**
 * @typedef {{readable: unknown, writable: unknown}} Pair
 * @param {(format: string, compresses: boolean, className: string) => Pair} open
 */
function defineCompressionStreams(open) {
  /**
   * @param {string} name
   * @param {boolean} compresses
   */
  function define(name, compresses) {
    class Stream {
      #pair;

      /** @param {unknown} format */
      constructor(format) {
        this.#pair = open(`${format}`, compresses, name);
      }

      get readable() {
        return this.#pair.readable;
      }

      get writable() {
        return this.#pair.writable;
      }
    }
    Object.defineProperties(Stream.prototype, {
      readable: { enumerable: true },
      writable: { enumerable: true },
      [Symbol.toStringTag]: { value: name, configurable: true },
    });
    return Object.defineProperty(Stream, 'name', { value: name });
  }

  return {
    CompressionStream: define('CompressionStream', true),
    DecompressionStream: define('DecompressionStream', false),
  };
}

module.exports = { defineCompressionStreams };
