'use strict';

const { webHost } = require('../../agent/agent_binding');
const { bytesOf } = require('../encoding/bytes');
const support = require('./support');

/** @type {(blob: Blob) => Uint8Array} The blob's own memory, which must not be changed. */
let bytesOfBlob;

const errors = () => require('../../agent/errors');

/**
 * @param {unknown} part
 * @param {boolean} isNative whether lines are to end as this system's do
 */
function bytesOfPart(part, isNative) {
  if (part instanceof Blob) return bytesOfBlob(part);
  if (support.isBufferSource(part)) return bytesOf(part);
  return support.utf8BytesOf(isNative ? `${part}`.replaceAll('\r\n', '\n') : `${part}`);
}

/** @param {{endings?: unknown} | null} [options] */
function hasNativeEndings(options) {
  if (options === undefined || options === null) return false;
  if (Object(options) !== options)
    throw errors().invalidArgType('options', 'a dictionary', options);
  const { endings = 'transparent' } = options;
  const name = `${endings}`;
  if (name === 'transparent' || name === 'native') return name === 'native';
  throw errors().invalidArgValue('options.endings', name);
}

/**
 * Web IDL rounds to the nearest integer, and a half to the even one.
 * @param {number} position
 */
function rounded(position) {
  return Math.abs(position % 1) === 0.5 ? 2 * Math.round(position / 2) : Math.round(position);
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
    bytesOfBlob = (blob) => Blob.#checked(blob).#bytes;
  }

  /** @param {Blob} blob */
  static #checked(blob) {
    if (Object(blob) === blob && #bytes in blob) return blob;
    throw errors().invalidThis('Blob');
  }

  /**
   * @param {Iterable<unknown>} parts
   * @param {{type?: unknown, endings?: unknown} | null} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || typeof parts?.[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', 'a sequence', parts);
    }
    const isNative = hasNativeEndings(options);
    this.#bytes = support.concatenate([...parts].map((part) => bytesOfPart(part, isNative)));
    this.#type = normalizeType(options?.type);
  }

  get size() {
    return bytesOfBlob(this).length;
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([bytesOfBlob(this).subarray(rounded(start), rounded(end))], { type });
  }

  text() {
    return webHost.finishBlobRead(support.utf8TextOf(bytesOfBlob(this)));
  }

  bytes() {
    return webHost.finishBlobRead(bytesOfBlob(this).slice());
  }

  arrayBuffer() {
    return webHost.finishBlobRead(bytesOfBlob(this).slice().buffer);
  }

  stream() {
    const { Body } = require('./body');
    return Body.of(bytesOfBlob(this)).stream;
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} parts
   * @param {unknown} name
   * @param {{type?: unknown, lastModified?: number} | null} [options]
   */
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw errors().missingArgs('fileBits', 'fileName');
    super(parts, options);
    this.#name = support.toText(name);
    const { lastModified = Date.now() } = options ?? {};
    this.#lastModified = +lastModified || 0;
  }

  /** @param {File} file */
  static #checked(file) {
    if (Object(file) === file && #name in file) return file;
    throw errors().invalidThis('File');
  }

  get name() {
    return File.#checked(this).#name;
  }

  get lastModified() {
    return File.#checked(this).#lastModified;
  }
}

[Blob, File].forEach(support.makeInterface);
support.showAs(Blob, ({ size, type }) => ({ size, type }));
support.showAs(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));

module.exports = { Blob, File, bytesOfBlob };
