'use strict';
// readable-stream does the work; this adds what Node has gained since. The rules that have changed
// within it are in patches/readable-stream.

const Stream = require('readable-stream');
const { AbortError } = require('../../agent/errors');
const { validateAbortSignal, validateObject } = require('../../agent/validate');

const { Duplex, Readable, Writable } = Stream;

Stream.setDefaultHighWaterMark(false, 64 * 1024);
Object.assign(Stream, {
  _isArrayBufferView: ArrayBuffer.isView,
  duplexPair: (/** @type {object} */ options) => require('../stream/pair').duplexPair(options),
});

/**
 * @this {any}
 * @param {{destroyOnReturn?: boolean}} [options]
 */
function iterator(options) {
  if (options !== undefined) validateObject(options, 'options');
  const { StreamIterator } = require('../stream/iterator');
  const isLegacy = typeof this.read !== 'function';
  return new StreamIterator(isLegacy ? Readable.wrap(this, { objectMode: true }) : this, options);
}

/**
 * @this {any}
 * @param {unknown} stream
 * @param {{signal?: AbortSignal}} [options]
 */
function compose(stream, options) {
  validateObject(options ?? {}, 'options');
  validateAbortSignal(options?.signal ?? undefined, 'options.signal');
  const composed = Stream.compose(this, stream);
  return options?.signal ? Stream.addAbortSignal(options.signal, composed) : composed;
}

delete Readable.prototype.compose; // so that the new one can be enumerated
Object.assign(Readable.prototype, { iterator, compose, [Symbol.asyncIterator]: iterator });
delete Readable.prototype.asIndexedPairs;

Writable.prototype[Symbol.asyncDispose] = async function () {
  if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
  await Stream.promises.finished(this).catch((/** @type {Error} */ error) => {
    if (error.name !== 'AbortError') throw error;
  });
};

// Unlike Readable's destroy(), Writable's fails the writes that are still buffered.
Duplex.prototype.destroy = Writable.prototype.destroy;

for (const Class of [Readable, Writable, Duplex]) {
  /** @type {(stream: unknown, options: unknown) => unknown} */
  Class.fromWeb = (stream, options) =>
    Reflect.get(require('../stream/from_web'), Class.name)(stream, options);
  /** @type {(stream: unknown, options: unknown) => unknown} */
  Class.toWeb = (stream, options) =>
    Reflect.get(require('../stream/to_web'), Class.name)(stream, options);
}

module.exports = Stream;
