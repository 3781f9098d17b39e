'use strict';
// readUInt16BE(), writeDoubleLE() and their kin.

const MOST_INTEGER_BYTES = 6;

/** @type {Record<string, Function>} */
const numberMethods = {};

/**
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {number} size
 */
function checkRoom(bytes, offset, size) {
  const last = bytes.length - size;
  if (Number.isInteger(offset) && offset >= 0 && offset <= last) return;
  throw require('./bounds').badPosition('offset', offset, 0, last);
}

/** @param {number} size */
function checkedSize(size) {
  if (Number.isInteger(size) && size >= 1 && size <= MOST_INTEGER_BYTES) return size;
  throw require('./bounds').badPosition('byteLength', size, 1, MOST_INTEGER_BYTES);
}

/**
 * @param {string} type "UInt16BE"
 * @param {Function} read
 * @param {Function} write
 */
function define(type, read, write) {
  for (const spelling of [type, type.replace('UInt', 'Uint')]) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

/**
 * @param {boolean} isSigned
 * @param {number | undefined} fixedSize `undefined` if each call gives the size
 * @param {string} order
 */
function defineInteger(isSigned, fixedSize, order) {
  const isLittleEndian = order === 'LE';
  const firstOffset = fixedSize && 0;

  /**
   * @this {Uint8Array}
   * @param {any} offset
   * @param {number} givenSize
   */
  function read(offset = firstOffset, givenSize) {
    const size = fixedSize ?? checkedSize(givenSize);
    checkRoom(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) {
      value = value * 256 + this[offset + (isLittleEndian ? size - 1 - i : i)];
    }
    return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
  }

  /**
   * @this {Uint8Array}
   * @param {number} given
   * @param {any} offset
   * @param {number} givenSize
   */
  function write(given, offset = firstOffset, givenSize) {
    const size = fixedSize ?? checkedSize(givenSize);
    const value = +given;
    const min = isSigned ? -(256 ** size) / 2 : 0;
    if (value < min || value > min + 256 ** size - 1) {
      throw require('./bounds').badInteger(value, size * 8, isSigned);
    }
    checkRoom(this, offset, size);
    for (let i = 0, rest = Math.trunc(value); i < size; i++, rest = Math.floor(rest / 256)) {
      this[offset + (isLittleEndian ? i : size - 1 - i)] = rest;
    }
    return offset + size;
  }

  define(`${isSigned ? 'Int' : 'UInt'}${fixedSize ? fixedSize * 8 : ''}${order}`, read, write);
}

/**
 * @param {string} type
 * @param {'Float32' | 'Float64' | 'BigInt64' | 'BigUint64'} viewType
 * @param {string} order
 */
function defineByView(type, viewType, order) {
  const size = viewType === 'Float32' ? 4 : 8;
  const isLittleEndian = order === 'LE';
  const isSigned = viewType === 'BigInt64';
  const min = isSigned ? -(2n ** 63n) : 0n;

  /**
   * @param {Uint8Array} bytes
   * @param {number} offset
   * @returns {any}
   */
  function viewAt(bytes, offset) {
    checkRoom(bytes, offset, size);
    return new DataView(bytes.buffer, bytes.byteOffset + offset);
  }

  /** @this {Uint8Array} */
  function read(offset = 0) {
    return viewAt(this, offset)[`get${viewType}`](0, isLittleEndian);
  }

  /**
   * @this {Uint8Array}
   * @param {number | bigint} value
   */
  function write(value, offset = 0) {
    if (type.startsWith('Big') && (value < min || value >= min + 2n ** 64n)) {
      throw require('./bounds').badInteger(value, 64, isSigned);
    }
    // Unlike a DataView, Node takes neither a string nor a boolean for a BigInt.
    const checked = type.startsWith('Big') ? /** @type {bigint} */ (value) * 1n : value;
    viewAt(this, offset)[`set${viewType}`](0, checked, isLittleEndian);
    return offset + size;
  }

  define(type + order, read, write);
}

defineInteger(false, 1, '');
defineInteger(true, 1, '');
for (const order of ['BE', 'LE']) {
  for (const size of [undefined, 2, 4]) {
    defineInteger(false, size, order);
    defineInteger(true, size, order);
  }
  defineByView('Float', 'Float32', order);
  defineByView('Double', 'Float64', order);
  defineByView('BigInt64', 'BigInt64', order);
  defineByView('BigUInt64', 'BigUint64', order);
}

module.exports = { numberMethods };
