'use strict';

const { Buffer, MAX_LENGTH } = require('../buffer/buffer');
const { settings } = require('../buffer/methods');
const { withLazy } = require('../util/lazy');
const { validateNumber } = require('../../agent/validate');

/** The engine's limit. */
const MAX_STRING_LENGTH = 2 ** 30 - 1;

/** @param {any} input */
function inputBytes(input) {
  const { isAnyArrayBuffer, isTypedArray } = require('../../agent/inspect/types');
  if (isTypedArray(input) || isAnyArrayBuffer(input)) {
    if (input.byteLength === 0) return new Uint8Array(0); // it may be detached
    return require('../../web/encoding/bytes').bytesOf(input);
  }
  const { invalidArgType } = require('../../agent/errors');
  throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

/** Node 24 has it, and Node 26 does not. */
function makeSlowBuffer() {
  /** @param {number} size */
  function SlowBuffer(size) {
    return Buffer.allocUnsafeSlow(size);
  }
  Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);
  const warning = 'SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()';
  return require('../util/notices').deprecate(SlowBuffer, warning, 'DEP0030');
}

module.exports = {
  Buffer,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,

  /** @param {unknown} input */
  isAscii: (input) => inputBytes(input).every((byte) => byte < 0x80),
  /** @param {unknown} input */
  isUtf8: (input) => require('../../web/encoding/bytes').isUtf8(inputBytes(input)),

  get INSPECT_MAX_BYTES() {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    validateNumber(count, 'INSPECT_MAX_BYTES', 0);
    settings.inspectMaxBytes = count;
  },
};

withLazy(module.exports, {
  SlowBuffer: makeSlowBuffer,
  transcode: () => require('../buffer/transcode').transcode,
  atob: () => require('../../web/encoding/base64').atob,
  btoa: () => require('../../web/encoding/base64').btoa,
  Blob: () => require('../../web/fetch/blob').Blob,
  File: () => require('../../web/fetch/blob').File,
  resolveObjectURL: () => require('../../web/fetch/inline_urls').resolveObjectURL,
});
