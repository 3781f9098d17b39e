'use strict';
// What Node adds to the classes: how they are shown, and what its `stream` module asks of them.

const { invalidArgValue, invalidThis } = require('../../agent/errors');
const { validateBuffer, validateNumber } = require('../../agent/validate');

/** @typedef {import('./operations').Inner} Inner */

/**
 * @param {Inner} object
 * @param {string[]} names
 */
const pick = (object, ...names) => Object.fromEntries(names.map((name) => [name, object[name]]));
const isByteStream = (/** @type {Inner} */ stream) =>
  'byobRequest' in stream._readableStreamController;

/** @type {Record<string, (self: Inner) => object>} */
const SHOWN = {
  ReadableStream: (self) => ({
    locked: self.locked,
    state: self._state,
    supportsBYOB: isByteStream(self),
  }),
  ReadableStreamDefaultReader: (self) => ({
    stream: self._ownerReadableStream,
    readRequests: self._readRequests.length,
    close: self.closed,
  }),
  ReadableStreamBYOBReader: (self) => ({
    stream: self._ownerReadableStream,
    readIntoRequests: self._readIntoRequests.length,
    close: self.closed,
  }),
  ReadableStreamBYOBRequest: (self) => ({
    view: self.view,
    controller: self._associatedReadableByteStreamController,
  }),
  ReadableStreamDefaultController: () => ({}),
  ReadableByteStreamController: () => ({}),
  WritableStream: (self) => ({ locked: self.locked, state: self._state }),
  WritableStreamDefaultWriter: (self) => ({
    stream: self._ownerWritableStream,
    close: self.closed,
    ...pick(self, 'ready', 'desiredSize'),
  }),
  WritableStreamDefaultController: (self) => ({ stream: self._controlledWritableStream }),
  TransformStream: (self) => ({
    ...pick(self, 'readable', 'writable'),
    backpressure: self._backpressure,
  }),
  TransformStreamDefaultController: (self) => ({ stream: self._controlledTransformStream }),
  ByteLengthQueuingStrategy: (self) => pick(self, 'highWaterMark'),
  CountQueuingStrategy: (self) => pick(self, 'highWaterMark'),
  TextEncoderStream: (self) => pick(self, 'encoding', 'readable', 'writable'),
  TextDecoderStream: (self) => pick(self, 'encoding', 'fatal', 'ignoreBOM', 'readable', 'writable'),
  CompressionStream: (self) => pick(self, 'readable', 'writable'),
  DecompressionStream: (self) => pick(self, 'readable', 'writable'),
};

/** @param {Record<string, any>} classes */
function addInspection(classes) {
  for (const [name, Class] of Object.entries(classes)) {
    /**
     * @this {unknown}
     * @param {number} depth
     * @param {{depth?: number | null}} [options]
     */
    const value = function (depth, options) {
      if (!(this instanceof Class)) throw invalidThis(name);
      if (depth < 0) return `${name} [Object]`;
      const inner = {
        ...options,
        depth: typeof options?.depth === 'number' ? options.depth - 1 : null,
      };
      return `${name} ${require('../../agent/inspect/inspect').inspect(SHOWN[name](this), inner)}`;
    };
    const key = Symbol.for('nodejs.util.inspect.custom');
    if (name in SHOWN)
      Object.defineProperty(Class.prototype, key, { value, writable: true, configurable: true });
  }
}

/** @type {WeakMap<object, {promise: Promise<unknown>}>} */
const outcomes = new WeakMap();

/**
 * What finished() waits for, whoever holds the lock.
 * @param {Inner} stream
 */
function outcomeOf(stream) {
  if (outcomes.has(stream)) return outcomes.get(stream);
  const promise = new Promise((resolve, reject) => {
    stream._onSettled = () => {
      if (stream._state === 'closed') resolve(undefined);
      if (stream._state === 'errored') reject(stream._storedError);
    };
  });
  promise.catch(() => {});
  stream._onSettled();
  return outcomes.set(stream, { promise }).get(stream);
}

/**
 * @param {object} prototype
 * @param {Record<string, (stream: Inner) => unknown>} getters by the names of their symbols
 */
function addGetters(prototype, getters) {
  for (const [name, get] of Object.entries(getters)) {
    Object.defineProperty(prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        return this === prototype ? undefined : get(this);
      },
    });
  }
}

/**
 * @param {string} name
 * @param {unknown} view
 */
function refuseShared(name, view) {
  const { isSharedArrayBuffer } = require('../../agent/inspect/types');
  if (ArrayBuffer.isView(view) && isSharedArrayBuffer(view.buffer))
    throw invalidArgValue(name, view, 'must not be backed by a SharedArrayBuffer');
}

/** @param {unknown} min which the standard would convert to an integer */
function checkMinimum(min) {
  validateNumber(min, 'options.min');
  if (!Number.isInteger(min)) throw invalidArgValue('options.min', min, 'must be an integer');
}

/** @param {Record<string, any>} classes */
function addMembers(classes) {
  addInspection(classes);
  const common = {
    'stream.errored': (/** @type {Inner} */ stream) => stream._state === 'errored',
    'webstream.isClosedPromise': outcomeOf,
  };
  addGetters(classes.ReadableStream.prototype, {
    ...common,
    'stream.disturbed': (stream) => stream._disturbed,
    'stream.readable': (stream) => stream._state === 'readable',
    'webstream.controllerErrorFunction': (stream) => (/** @type {unknown} */ error) =>
      isByteStream(stream) || stream._readableStreamController.error(error),
  });
  addGetters(classes.WritableStream.prototype, {
    ...common,
    'stream.writable': (stream) => stream._state === 'writable',
    'webstream.controllerErrorFunction': (stream) => (/** @type {unknown} */ error) =>
      stream._writableStreamController.error(error),
  });
  delete classes.WritableStreamDefaultController.prototype.abortReason;

  const { read } = classes.ReadableStreamBYOBReader.prototype;
  Object.assign(classes.ReadableStreamBYOBReader.prototype, {
    /**
     * Node's is an async function, so its answer takes two jobs more.
     * @param {unknown} view
     * @param {{min?: unknown}} [options]
     */
    async read(view, options = {}) {
      if (!(this instanceof classes.ReadableStreamBYOBReader))
        throw invalidThis('ReadableStreamBYOBReader');
      validateBuffer(view, 'view');
      refuseShared('view', view);
      checkMinimum(options?.min ?? 1);
      return read.call(this, view, options);
    },
  });
  const { enqueue } = classes.ReadableByteStreamController.prototype;
  Object.assign(classes.ReadableByteStreamController.prototype, {
    /** @param {unknown} chunk */
    enqueue(chunk) {
      if (this instanceof classes.ReadableByteStreamController) validateBuffer(chunk);
      refuseShared('chunk', chunk);
      enqueue.call(this, chunk);
    },
  });
}

module.exports = { addInspection, addMembers };
