'use strict';
// fromWeb(): one of Node's streams over a web stream.

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const { validateBoolean, validateObject } = require('../../agent/validate');
const streams = require('../../web/streams');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { Duplex, Readable, Writable, destroy } = require('../modules/stream');
const { operations, queueJob, whenAll } = require('../web_streams/operations');
const { Writes } = require('../web_streams/writes');
const { codes } = require('./errors');

/** @typedef {import('../web_streams/operations').Inner} Inner */
/** @typedef {(error?: unknown) => void} Callback */

/**
 * @param {unknown} stream
 * @param {string} name
 * @param {'ReadableStream' | 'WritableStream'} type
 */
function validateStream(stream, name, type) {
  if (!(stream instanceof streams[type])) throw invalidArgType(name, type, stream);
}

/**
 * @param {any} options
 * @param {boolean} isReadable
 */
function checkOptions(options, isReadable) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, objectMode = false, decodeStrings = true, signal } = options;
  if (isReadable && encoding !== undefined && !Buffer.isEncoding(encoding))
    throw invalidArgValue('options.encoding', encoding);
  validateBoolean(objectMode, 'options.objectMode');
  if (!isReadable) validateBoolean(decodeStrings, 'options.decodeStrings');
  return { highWaterMark, encoding, objectMode, decodeStrings, signal };
}

/**
 * What a callback throws within a promise job is an uncaught exception, and no rejection.
 * @param {Callback} callback
 * @param {unknown} [error]
 */
function callBack(callback, error) {
  try {
    callback(error);
  } catch (thrown) {
    process.nextTick(() => {
      throw thrown;
    });
  }
}

/**
 * @param {Promise<unknown> | undefined} ending none if the web stream is over already
 * @param {Callback} callback
 * @param {unknown} error
 */
function finishDestroying(ending, callback, error) {
  const done = () => callBack(callback, error);
  if (ending) ending.then(done, done);
  else done();
}

/** @param {Inner} reader */
function readingFrom(reader) {
  return {
    /** @this {import('node:stream').Readable} */
    read() {
      operations.read(reader, {
        _chunkSteps: (chunk) => queueJob(() => this.push(chunk)),
        _closeSteps: () => this.push(null),
        _errorSteps: (error) => destroy(this, error),
      });
    },
  };
}

/** @param {Inner} writer */
function writingTo(writer) {
  const writes = new Writes(writer);
  return {
    /**
     * @param {{chunk: unknown}[]} entries
     * @param {Callback} callback
     */
    writev(entries, callback) {
      for (const { chunk } of entries) writes.add(chunk);
      writes.whenDone((failure) =>
        failure ? queueJob(() => callBack(callback, failure.error)) : callBack(callback),
      );
    },
    /** @param {Callback} callback */
    final(callback) {
      const done = (/** @type {unknown} */ error) => callBack(callback, error);
      writer.close().then(done, done);
    },
  };
}

/** Follows a reader or a writer, and destroys the stream when it fails. */
class End {
  isOver = false;
  hasFailed = false;

  /** @param {Inner} holder */
  constructor(holder) {
    this.holder = holder;
  }

  /** @param {import('node:stream').Duplex} stream */
  follow(stream) {
    const isWriter = this.holder instanceof streams.WritableStreamDefaultWriter;
    this.holder.closed.then(
      () => {
        this.isOver = true;
        if (isWriter && !stream.writableEnded)
          destroy(stream, new codes.ERR_STREAM_PREMATURE_CLOSE());
      },
      (/** @type {unknown} */ error) => {
        this.isOver = this.hasFailed = true;
        destroy(stream, error);
      },
    );
    return stream;
  }

  /**
   * @param {'abort' | 'cancel' | 'close'} method
   * @param {unknown} error
   * @returns {Promise<void> | undefined}
   */
  stop(method, error) {
    return this.isOver ? undefined : this.holder[method](error);
  }
}

/**
 * @param {Inner} source
 * @param {object} [options]
 */
function readableFromWeb(source, options = {}) {
  validateStream(source, 'readableStream', 'ReadableStream');
  const settings = checkOptions(options, true);
  const end = new End(source.getReader());
  /** @type {(error: unknown, callback: Callback) => void} */
  const stop = (error, callback) => finishDestroying(end.stop('cancel', error), callback, error);
  return end.follow(new Readable({ ...settings, ...readingFrom(end.holder), destroy: stop }));
}

/**
 * @param {Inner} sink
 * @param {object} [options]
 */
function writableFromWeb(sink, options = {}) {
  validateStream(sink, 'writableStream', 'WritableStream');
  const settings = checkOptions(options, false);
  const end = new End(sink.getWriter());
  /** @type {(error: unknown, callback: Callback) => void} */
  const stop = (error, callback) =>
    finishDestroying(end.stop(error ? 'abort' : 'close', error), callback, error);
  return end.follow(new Writable({ ...settings, ...writingTo(end.holder), destroy: stop }));
}

/**
 * @param {{readable?: Inner, writable?: Inner}} [pair]
 * @param {{allowHalfOpen?: boolean}} [options]
 */
function duplexFromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  const { readable, writable } = pair;
  validateStream(readable, 'pair.readable', 'ReadableStream');
  validateStream(writable, 'pair.writable', 'WritableStream');
  const settings = checkOptions(options, true);
  const output = new End(writable.getWriter());
  const input = new End(readable.getReader());

  /** @type {(error: unknown, callback: Callback) => void} */
  function stop(error, callback) {
    // A side that has failed leaves the other as it is.
    const isOver = input.hasFailed || output.hasFailed || (input.isOver && output.isOver);
    const ends = isOver ? undefined : [output.stop('abort', error), input.stop('cancel', error)];
    finishDestroying(ends && whenAll(ends), callback, error);
  }
  const duplex = new Duplex({
    ...settings,
    ...readingFrom(input.holder),
    ...writingTo(output.holder),
    allowHalfOpen: options.allowHalfOpen ?? false,
    destroy: stop,
  });
  return input.follow(output.follow(duplex));
}

module.exports = { Readable: readableFromWeb, Writable: writableFromWeb, Duplex: duplexFromWeb };
