'use strict';
// What a Utf8Stream has yet to write, joined into batches of one system call each.

const { Buffer } = require('../modules/buffer');

/** @typedef {string | Buffer} Data */

/**
 * Text stays text, unless the cut is within a character.
 * @param {Data} data
 * @param {number} count of bytes
 */
function withoutFirst(data, count) {
  if (!(count < Buffer.byteLength(data))) return '';
  if (typeof data !== 'string') return data.subarray(count);
  const rest = Buffer.from(data).subarray(count);
  return (rest[0] & 0xc0) === 0x80 ? rest : rest.toString();
}

class Batches {
  /** Of all that is unwritten: characters of text, or bytes. */
  length = 0;
  /** @type {Data} What is left of the batch that has been begun. */
  current = '';
  /** @type {{pieces: any[], length: number}[]} */
  #waiting = [];
  #limit;

  /** @param {number} limit the length at which a batch is full */
  constructor(limit) {
    this.#limit = limit;
  }

  /** @param {Data} data */
  add(data) {
    let last = this.#waiting.at(-1);
    if (!last || last.length + data.length > this.#limit) {
      this.#waiting.push((last = { pieces: [], length: 0 }));
    }
    last.pieces.push(data);
    last.length += data.length;
    this.length += data.length;
  }

  /** Begins the next batch, unless some of the last is left. */
  advance() {
    if (this.current.length > 0) return;
    const { pieces = [''] } = this.#waiting.shift() ?? {};
    this.current = typeof pieces[0] === 'string' ? pieces.join('') : Buffer.concat(pieces);
  }

  /** @param {number} count the bytes of the current batch that have been written */
  consume(count) {
    const rest = withoutFirst(this.current, count);
    this.length -= this.current.length - rest.length;
    this.current = rest;
  }

  /** Takes away the batches that have not been begun, as a queue of their own. */
  takeWaiting() {
    const others = new Batches(this.#limit);
    others.#waiting = this.#waiting.splice(0);
    others.length = this.length - this.current.length;
    this.length = this.current.length;
    return others;
  }
}

module.exports = { Batches };
