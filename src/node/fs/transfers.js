'use strict';
// Reading and writing parts of a file. Besides a count, these report the buffer that they used.

const { bytesOf } = require('../../web/encoding/bytes');
const { invalidArgType, invalidArgValue, outOfRange } = require('../../agent/errors');
const {
  validateBuffer,
  validateInt32,
  validateInteger,
  validateObject,
} = require('../../agent/validate');
const { toData, toFd } = require('./arguments');
const binding = require('./fs_binding');
const { customStep, step } = require('./plan');

/** @typedef {{plan: import('./plan').Plan, buffer: unknown}} Transfer */

const DEFAULT_READ_SIZE = 16384;
const CURRENT_POSITION = -1;
const LAST_POSITION = 2n ** 63n - 1n;

const buffers = () => require('../modules/buffer').Buffer;

const nothingToTransfer = customStep(
  (callback) => require('../modules/process').nextTick(callback, null, 0),
  () => 0,
);

/** @param {unknown} position */
const numberOrCurrent = (position) =>
  Number.isSafeInteger(position) ? position : CURRENT_POSITION;

/**
 * @param {any[]} args an offset, a length and a position, or an object with them
 * @returns {{offset: number, length: any, position: any}}
 */
function toRange([first, length, position]) {
  const isOptions = first !== null && typeof first === 'object';
  if (isOptions) validateObject(first, 'options');
  const range = isOptions ? first : { offset: first, length, position };
  validateInteger(range.offset ?? 0, 'offset', 0);
  return { offset: range.offset ?? 0, length: range.length, position: range.position };
}

/**
 * @param {ArrayBufferView} view
 * @param {number} offset
 * @param {number} length
 */
function partOf(view, offset, length) {
  const room = view.byteLength - offset;
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (length > room) throw outOfRange('length', `<= ${room}`, length);
  validateInt32(length, 'length', 0);
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

/**
 * @param {any} position
 * @param {number} length
 */
function toReadPosition(position, length) {
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position === 'number') validateInteger(position, 'position', -1);
  else if (typeof position !== 'bigint')
    throw invalidArgType('position', ['integer', 'bigint'], position);
  else if (position < -1 || position > LAST_POSITION - BigInt(length)) {
    throw outOfRange('position', `>= -1 && <= ${LAST_POSITION - BigInt(length)}`, position);
  }
  return position;
}

/** @param {{buffer?: unknown}} options */
function bufferAmong({ buffer = buffers().alloc(DEFAULT_READ_SIZE) }) {
  return buffer;
}

/** @param {any} views */
function validateViews(views) {
  if (!Array.isArray(views) || !views.every(ArrayBuffer.isView)) {
    throw invalidArgType('buffers', 'ArrayBufferView[]', views);
  }
}

/** @type {Record<string, (fd: number, ...args: any[]) => Transfer>} */
const transfers = {
  read(fd, target, ...rest) {
    toFd(fd);
    const onlyOptions = !ArrayBuffer.isView(target) && rest.every((arg) => arg === undefined);
    if (onlyOptions) validateObject(target ?? {}, 'options');
    const buffer = onlyOptions ? bufferAmong(Object(target)) : target;
    validateBuffer(buffer);

    const range = toRange(onlyOptions ? [target] : rest);
    const length = (range.length ?? buffer.byteLength - range.offset) | 0;
    const position = toReadPosition(range.position, length);
    if (length === 0) return { plan: nothingToTransfer, buffer };
    if (buffer.byteLength === 0) {
      throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
    }
    const part = partOf(buffer, range.offset, length);
    return { plan: step(binding.read, [fd, part, length, position]), buffer };
  },

  readv(fd, views, position) {
    validateViews(views);
    const parts = views.map(bytesOf);
    const whole = new Uint8Array(buffers().concat(parts));
    const scatter = (/** @type {number} */ count) => {
      let offset = 0;
      for (const part of parts) {
        part.set(whole.subarray(offset, Math.min(count, offset + part.length)));
        offset += part.length;
      }
      return count;
    };
    const args = [toFd(fd), whole, whole.length, numberOrCurrent(position)];
    return { plan: step(binding.read, args, scatter), buffer: views };
  },

  write(fd, buffer, ...rest) {
    toFd(fd);
    if (!ArrayBuffer.isView(buffer)) {
      const [position, encoding] = rest;
      const isKnown = typeof encoding === 'string' && buffers().isEncoding(encoding);
      const data = toData(buffer, isKnown && encoding, 'buffer');
      if (isKnown && encoding.toLowerCase() === 'hex' && buffer.length % 2 !== 0) {
        throw invalidArgValue(
          'encoding',
          encoding,
          `is invalid for data of length ${buffer.length}`,
        );
      }
      return { plan: step(binding.write, [fd, data, numberOrCurrent(position)]), buffer };
    }
    const { offset, length, position } = toRange(rest);
    if (offset > buffer.byteLength) throw outOfRange('offset', `<= ${buffer.byteLength}`, offset);
    const size = typeof length === 'number' ? length : buffer.byteLength - offset;
    const args = [fd, partOf(buffer, offset, size), numberOrCurrent(position)];
    return { plan: step(binding.write, args), buffer };
  },

  writev(fd, views, position) {
    validateViews(views);
    const args = [toFd(fd), views.map(bytesOf), numberOrCurrent(position)];
    return {
      plan: views.length > 0 ? step(binding.write, args) : nothingToTransfer,
      buffer: views,
    };
  },
};

module.exports = { transfers };
