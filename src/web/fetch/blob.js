'use strict';

const { webHost } = require('../../agent/agent_binding');
const { bytesOf } = require('../encoding/bytes');
const support = require('./support');

/** @type {(blob: Blob) => Uint8Array} The blob's own memory, which must not be changed. */
let bytesOfBlob;

/** @param {unknown} part */
function bytesOfPart(part) {
  if (part instanceof Blob) return bytesOfBlob(part);
  return support.isBufferSource(part) ? bytesOf(part) : support.utf8BytesOf(`${part}`);
}

/** @param {unknown} type */
function normalizeType(type = '') {
  const text = `${type}`;
  return /[^ -~]/.test(text) ? '' : text.toLowerCase();
}

class Blob {
  #bytes;
  #type;

  static {
    bytesOfBlob = (blob) => blob.#bytes;
  }

  /**
   * @param {Iterable<unknown>} parts
   * @param {{type?: unknown} | null} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || typeof parts?.[Symbol.iterator] !== 'function') {
      throw require('../../agent/errors').invalidArgType('sources', 'a sequence', parts);
    }
    this.#bytes = support.concatenate([...parts].map(bytesOfPart));
    this.#type = normalizeType(options?.type);
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  text() {
    return webHost.finishBlobRead(support.utf8TextOf(this.#bytes));
  }

  bytes() {
    return webHost.finishBlobRead(this.#bytes.slice());
  }

  arrayBuffer() {
    return webHost.finishBlobRead(this.#bytes.slice().buffer);
  }

  stream() {
    const { Body } = require('./body');
    return Body.of(this.#bytes).stream;
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} parts
   * @param {unknown} name
   * @param {{type?: unknown, lastModified?: unknown} | null} [options]
   */
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2)
      throw require('../../agent/errors').missingArgs('fileBits', 'fileName');
    super(parts, options);
    this.#name = support.toText(name);
    this.#lastModified = Number(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

[Blob, File].forEach(support.makeInterface);
support.showAs(Blob, ({ size, type }) => ({ size, type }));
support.showAs(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));

module.exports = { Blob, File, bytesOfBlob };
