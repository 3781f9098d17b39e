'use strict';
// toWeb(): a web stream over one of Node's.

const { isAnyArrayBuffer } = require('../../agent/inspect/types');
const { AbortError, invalidArgType } = require('../../agent/errors');
const { validateObject, validateOneOf } = require('../../agent/validate');
const { ReadableStream, WritableStream } = require('../../web/streams');
const { Buffer } = require('../modules/buffer');
const { destroy, finished, isDestroyed, isReadable, isWritable } = require('../modules/stream');

/** @typedef {import('node:stream/web').QueuingStrategy} Strategy */

const ignore = () => {};

/**
 * Calls back once with the stream's error, if any. Later errors have nobody left to tell.
 * @param {any} stream
 * @param {{writable?: boolean, atOnce?: boolean}} options
 * @param {(error: unknown) => void} callback
 */
function followOutcome(stream, options, callback) {
  let stop = ignore;
  let isOver = false;
  stop = finished(stream, options, (/** @type {any} */ error) => {
    isOver = true;
    stop();
    if (!stream.listeners('error').includes(ignore)) stream.on('error', ignore);
    const isEarly = error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
    callback(isEarly ? new AbortError(undefined, { cause: error }) : error);
  });
  if (isOver) stop();
}

/**
 * @param {any} stream
 * @param {{strategy?: Strategy, type?: 'bytes'}} [options]
 */
function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== 'object')
    throw invalidArgType('streamReadable', 'stream.Readable', stream);
  validateObject(options, 'options');
  const { type } = options;
  validateOneOf(type, 'options.type', ['bytes', undefined]);

  const { readableHighWaterMark: highWaterMark, readableObjectMode } = stream;
  const size = (/** @type {any} */ chunk) =>
    readableObjectMode ? 1 : (chunk.byteLength ?? chunk.length);
  /** @type {any} */
  let controller;
  let isOver = false;
  /** @type {any} */
  const source = {
    type,
    start: (/** @type {unknown} */ given) => void (controller = given),
    pull: () => void stream.resume(),
    cancel(/** @type {unknown} */ reason) {
      isOver = true;
      destroy(stream, reason);
    },
  };
  const strategy = type ? { highWaterMark } : (options.strategy ?? { highWaterMark, size });
  const readable = new ReadableStream(source, strategy);

  const isOpen = isReadable(stream);
  followOutcome(stream, { writable: false, atOnce: true }, (error) => {
    if (isOver) return;
    isOver = true;
    if (error) return controller.error(error);
    controller.close();
    controller.byobRequest?.respond(0);
  });
  if (isOver || !isOpen) return readable;

  stream.pause();
  stream.on('data', (/** @type {any} */ chunk) => {
    if (isOver) return;
    const isBytes = !readableObjectMode && Buffer.isBuffer(chunk);
    controller.enqueue(isBytes ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize <= 0) stream.pause();
  });
  return readable;
}

/**
 * A write waits only for 'drain'. Closing waits for the whole stream, so both sides of a duplex.
 * @param {any} stream
 */
function writableToWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function')
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  if (isDestroyed(stream) || !isWritable(stream)) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }

  const { writableHighWaterMark: highWaterMark, writableObjectMode } = stream;
  const size = (/** @type {any} */ chunk) =>
    writableObjectMode ? 1 : (chunk?.byteLength ?? chunk?.length ?? 1);
  /** @type {PromiseWithResolvers<void> | undefined} */
  let draining;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let closing;

  return new WritableStream(
    {
      start(controller) {
        followOutcome(stream, {}, (error) => {
          if (!error && closing) return closing.resolve();
          const reason = error ?? new AbortError();
          draining?.reject(reason);
          closing?.reject(reason);
          controller.error(reason);
        });
        stream.on('drain', () => draining?.resolve());
      },
      write(chunk) {
        const isBuffer = !writableObjectMode && isAnyArrayBuffer(chunk);
        if (stream.write(isBuffer ? new Uint8Array(chunk) : chunk)) return undefined;
        draining = Promise.withResolvers();
        if (!stream.writableNeedDrain) draining.resolve();
        // Node's takes two jobs beside those of `finally`.
        return draining.promise.then().finally(ignore).then();
      },
      close() {
        if (stream.writableEnded) return Promise.resolve();
        closing = Promise.withResolvers();
        stream.end();
        return closing.promise;
      },
      abort: (reason) => destroy(stream, reason),
    },
    { highWaterMark, size },
  );
}

/**
 * @param {any} duplex
 * @param {{readableType?: 'bytes', type?: 'bytes'}} [options]
 */
function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object')
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  validateObject(options, 'options');
  const type = options.readableType ?? options.type ?? undefined;
  if (type !== (options.readableType ?? undefined)) {
    const warning =
      "Passing 'options.type' to Duplex.toWeb() is deprecated. " +
      "To specify the ReadableStream type, use 'options.readableType'.";
    require('../util/warn_once').warnOnce(warning, 'DEP0201');
  }

  const writable = writableToWeb(duplex);
  if (isReadable(duplex)) return { writable, readable: readableToWeb(duplex, { type }) };
  const readable = new ReadableStream(/** @type {any} */ ({ type }));
  readable.cancel();
  return { writable, readable };
}

module.exports = { Readable: readableToWeb, Writable: writableToWeb, Duplex: duplexToWeb };
