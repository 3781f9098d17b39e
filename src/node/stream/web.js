'use strict';
// Between Node's streams and the web's.

const { AbortError } = require('../../agent/errors');
const { isAnyArrayBuffer } = require('../../agent/inspect/types');
const { ReadableStream, WritableStream } = require('../../web/streams');
const process = require('../modules/process');
const { Duplex, Readable, Writable, finished } = require('../modules/stream');

/** @typedef {import('node:stream').DuplexOptions} Options */
/** @typedef {(error?: any) => void} Callback */

/**
 * Outside the promise's job, so that what the callback throws is not a rejection.
 * @param {Promise<unknown>} promise
 * @param {Callback} callback
 */
function callBackAfter(promise, callback) {
  promise.then(
    () => process.nextTick(callback),
    (error) => process.nextTick(callback, error),
  );
}

/**
 * Tells the web stream's controller when the stream fails or is destroyed early.
 * @param {import('node:stream').Stream} stream
 * @param {{readable?: boolean, writable?: boolean}} side
 * @param {{error(reason: unknown): void}} controller
 * @param {() => void} [whenDone]
 */
function followOutcome(stream, side, controller, whenDone) {
  finished(stream, side, (/** @type {any} */ error) => {
    if (!error) return whenDone?.();
    const isEarly = error.code === 'ERR_STREAM_PREMATURE_CLOSE';
    controller.error(isEarly ? new AbortError(undefined, { cause: error }) : error);
  });
}

/**
 * @param {import('node:stream').Readable} stream
 * @param {{strategy?: QueuingStrategy}} [options]
 */
function readableToWeb(stream, options) {
  const { readableHighWaterMark: highWaterMark, readableObjectMode } = stream;
  const size = (/** @type {any} */ chunk) => (readableObjectMode ? 1 : chunk.length);
  let cancelled = false;
  return new ReadableStream(
    {
      start(controller) {
        const close = () => cancelled || controller.close();
        followOutcome(stream, { readable: true, writable: false }, controller, close);
        stream.pause().on('data', (chunk) => {
          if (cancelled) return;
          const isBytes = !readableObjectMode && typeof chunk !== 'string';
          controller.enqueue(isBytes ? new Uint8Array(chunk) : chunk);
          if (Number(controller.desiredSize) <= 0) stream.pause();
        });
      },
      pull: () => void stream.resume(),
      cancel(reason) {
        cancelled = true;
        stream.destroy(reason);
      },
    },
    options?.strategy ?? { highWaterMark, size },
  );
}

/**
 * A write waits only for 'drain'. Closing waits for the whole stream, so both sides of a duplex.
 * @param {import('node:stream').Writable} stream
 */
function writableToWeb(stream) {
  const { writableHighWaterMark: highWaterMark, writableObjectMode } = stream;
  const size = (/** @type {any} */ chunk) =>
    writableObjectMode ? 1 : (chunk?.byteLength ?? chunk?.length ?? 1);
  /** @type {PromiseWithResolvers<void> | undefined} The write or the close that is in progress. */
  let pending;
  let isClosing = false;
  const wait = () => (pending = Promise.withResolvers()).promise;

  return new WritableStream(
    {
      start(controller) {
        stream.on('drain', () => pending?.resolve());
        const fail = (/** @type {unknown} */ error) => {
          pending?.reject(error);
          controller.error(error);
        };
        followOutcome(stream, {}, { error: fail }, () =>
          isClosing ? pending?.resolve() : fail(new AbortError()),
        );
      },
      write(chunk) {
        const isBuffer = !writableObjectMode && isAnyArrayBuffer(chunk);
        stream.write(isBuffer ? new Uint8Array(chunk) : chunk);
        return stream.writableNeedDrain ? wait() : undefined;
      },
      close() {
        isClosing = true;
        if (stream.writableEnded) return undefined;
        stream.end();
        return wait();
      },
      abort: (reason) => void stream.destroy(reason),
    },
    { highWaterMark, size },
  );
}

/**
 * A stream of this class over a web stream for reading, one for writing, or both.
 * @param {any} Class
 * @param {{readable?: globalThis.ReadableStream, writable?: globalThis.WritableStream}} sides
 * @param {Options} [options]
 */
function fromWeb(Class, { readable, writable }, options) {
  const reader = readable?.getReader();
  const writer = writable?.getWriter();
  const fail = (/** @type {unknown} */ error) => stream.destroy(error);

  /** @type {Options} */
  const methods = {
    read: () => reader?.read().then(({ done, value }) => stream.push(done ? null : value), fail),
    write: (chunk, _, callback) => writer && callBackAfter(writer.write(chunk), callback),
    final: (callback) => writer && callBackAfter(writer.close(), callback),
    destroy(error, callback) {
      const ends = [reader?.cancel(error), error ? writer?.abort(error) : writer?.close()];
      callBackAfter(Promise.allSettled(ends), () => callback(error));
    },
  };
  const stream = new Class({ ...options, ...methods });
  reader?.closed.catch(fail);
  writer?.closed.catch(fail);
  return stream;
}

/** @type {Record<string, Record<string, (stream: any, options: any) => unknown>>} */
module.exports = {
  Readable: {
    toWeb: readableToWeb,
    fromWeb: (readable, options) => fromWeb(Readable, { readable }, options),
  },
  Writable: {
    toWeb: writableToWeb,
    fromWeb: (writable, options) => fromWeb(Writable, { writable }, options),
  },
  Duplex: {
    toWeb: (stream) => ({ readable: readableToWeb(stream), writable: writableToWeb(stream) }),
    fromWeb: (pair, options) => fromWeb(Duplex, pair, options),
  },
};
