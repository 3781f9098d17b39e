'use strict';
// v8.Serializer, v8.Deserializer and their defaults. The format is in src/engine/clone/format.h.

const { codedError } = require('../../agent/errors');
const {
  isAnyArrayBuffer,
  isArrayBuffer,
  isSharedArrayBuffer,
} = require('../../agent/inspect/types');
const { Buffer } = require('../modules/buffer');
const { createClone } = require('./serializer_binding');

const VERSION_TAG = 0xff;
const VERSION = 15;
/** That of Node 8 to 16. */
const OLDEST_VERSION = 13;

/**
 * A view of the default classes is written with its place in this list.
 * @type {any[]}
 */
// prettier-ignore
const VIEW_CLASSES = [
  Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
  Float32Array, Float64Array, DataView, Buffer, BigInt64Array, BigUint64Array,
  Reflect.get(globalThis, 'Float16Array'),
];

/** @param {string} message */
function wrongType(message) {
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {unknown} view
 * @param {string} name
 */
function bytesOf(view, name) {
  if (!ArrayBuffer.isView(view)) throw wrongType(`${name} must be a TypedArray or a DataView`);
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

/**
 * Node's classes are native, and say so when they are called as functions.
 * @template {Function} T
 * @param {T} Class
 */
function refusingCalls(Class) {
  const message = `Class constructor ${Class.name} cannot be invoked without 'new'`;
  const apply = () => {
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  };
  return (Class.prototype.constructor = new Proxy(Class, { apply }));
}

class Serializer {
  #clone = createClone();
  #viewsAreHostObjects = false;
  /** @type {Map<unknown, number>} */
  #transferred = new Map();

  /** @type {import('./serializer_binding').WriteHooks} */
  #hooks = {
    refusal: (reason) => /** @type {any} */ (this)._getDataCloneError(reason),
    writeHostObject: (object) => {
      const write = Reflect.get(this, '_writeHostObject');
      if (typeof write === 'function') return write.call(this, object);
      const name = ArrayBuffer.isView(object)
        ? Object.prototype.toString.call(object)
        : `#<${object.constructor.name}>`;
      throw this.#hooks.refusal(`${name} could not be cloned.`);
    },
    numberOfBuffer: (buffer) => {
      if (!isSharedArrayBuffer(buffer)) return this.#transferred.get(buffer);
      const getId = Reflect.get(this, '_getSharedArrayBufferId');
      return typeof getId === 'function' ? getId.call(this, buffer) >>> 0 : undefined;
    },
  };

  writeHeader() {
    this.#clone.addBytes(Uint8Array.of(VERSION_TAG, VERSION));
  }

  /** @param {unknown} value */
  writeValue(value) {
    return this.#clone.addValue(value, this.#hooks, this.#viewsAreHostObjects);
  }

  releaseBuffer() {
    return Buffer.from(this.#clone.release());
  }

  /**
   * @param {number} id
   * @param {ArrayBuffer} arrayBuffer
   */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!isArrayBuffer(arrayBuffer)) throw wrongType('arrayBuffer must be an ArrayBuffer');
    this.#transferred.set(arrayBuffer, number);
  }

  /** @param {number} value */
  writeUint32(value) {
    this.#clone.addVarint(0, value);
  }

  /**
   * @param {number} high
   * @param {number} low
   */
  writeUint64(high, low) {
    this.#clone.addVarint(high, low);
  }

  /** @param {number} value */
  writeDouble(value) {
    this.#clone.addBytes(new Uint8Array(Float64Array.of(value).buffer));
  }

  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    this.#clone.addBytes(bytesOf(source, 'source'));
  }

  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#viewsAreHostObjects = flag;
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

class Deserializer {
  #clone = createClone();
  #bytes;
  #version = 0;
  /** @type {Map<number, ArrayBufferLike>} */
  #transferred = new Map();

  /** @type {import('./serializer_binding').ReadHooks} */
  #hooks = {
    bufferOfNumber: (number) => this.#transferred.get(number),
    readHostObject: () => {
      const read = Reflect.get(this, '_readHostObject');
      if (typeof read !== 'function') throw new Error('Unable to deserialize cloned data.');
      const object = read.call(this);
      if (Object(object) !== object) throw new TypeError('readHostObject must return an object');
      return object;
    },
  };

  /** @param {ArrayBufferView} buffer */
  constructor(buffer) {
    this.#bytes = bytesOf(buffer, 'buffer');
    this.#clone.addBytes(this.#bytes);
    this.buffer = buffer;
  }

  /**
   * @template T
   * @param {string} name Node's, for the error
   * @param {(clone: import('./serializer_binding').Clone) => T} take
   */
  #read(name, take) {
    try {
      return take(this.#clone);
    } catch {
      throw new Error(`${name}() failed`);
    }
  }

  readHeader() {
    if (this.#bytes.length > 1 && this.readRawBytes(1)[0] === VERSION_TAG)
      this.#version = this.readUint32();
    if (this.#version >= OLDEST_VERSION && this.#version <= VERSION) return true;
    throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
  }

  readValue() {
    return this.#clone.takeValue(this.#hooks, this.#version === OLDEST_VERSION);
  }

  getWireFormatVersion() {
    return this.#version;
  }

  /**
   * @param {number} id
   * @param {ArrayBufferLike} arrayBuffer
   */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!isAnyArrayBuffer(arrayBuffer))
      throw wrongType('arrayBuffer must be an ArrayBuffer or SharedArrayBuffer');
    this.#transferred.set(number, arrayBuffer);
  }

  readUint32() {
    return this.#read('ReadUint32', (clone) => clone.takeVarint()[1]);
  }

  readUint64() {
    return this.#read('ReadUint64', (clone) => clone.takeVarint());
  }

  readDouble() {
    return this.#read('ReadDouble', (clone) => this.#bytes.readDoubleLE(clone.skip(8)));
  }

  /** @param {number} length */
  _readRawBytes(length) {
    return this.#read('ReadRawBytes', (clone) => clone.skip(length));
  }

  /** @param {number} length */
  readRawBytes(length) {
    const offset = this._readRawBytes(length);
    return this.#bytes.subarray(offset, offset + length);
  }
}

/** Writes only the bytes that a view shows, and not its whole buffer. */
class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {any} view */
  _writeHostObject(view) {
    const name = view.constructor === Buffer ? 'Buffer' : view[Symbol.toStringTag];
    const type = VIEW_CLASSES.findIndex((Class) => Class.name === name);
    if (type < 0) {
      const shown = require('../../agent/inspect/inspect').inspect(view);
      throw new /** @type {any} */ (this)._getDataCloneError(
        `Unserializable host object: ${shown}`,
      );
    }
    this.writeUint32(type);
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  /** The view shares the input's memory, unless its offset there does not suit its elements. */
  _readHostObject() {
    const Class = VIEW_CLASSES[this.readUint32()];
    if (!Class) throw new Error('Unable to deserialize cloned data.');
    const bytes = this.readRawBytes(this.readUint32());
    if (Class === Buffer) return bytes;
    const elementSize = Class.BYTES_PER_ELEMENT ?? 1;
    const { buffer, byteOffset } = bytes.byteOffset % elementSize ? new Uint8Array(bytes) : bytes;
    return new Class(buffer, byteOffset, bytes.length / elementSize);
  }
}

module.exports = {
  DefaultDeserializer,
  DefaultSerializer,
  Deserializer: refusingCalls(Deserializer),
  Serializer: refusingCalls(Serializer),
};
