'use strict';
// fs.ReadStream and fs.WriteStream. They are plain functions that go through the public `fs`, as
// packages such as graceful-fs call them, override their `open` and patch what they use.

const { codedError, invalidArgType, invalidThis, outOfRange } = require('../../agent/errors');
const { validateBoolean, validateFunction, validateInteger } = require('../../agent/validate');
const { Buffer } = require('../modules/buffer');
const { Readable, Writable, finished } = require('../modules/stream');
const { toFd, toOptions, toPath } = require('./arguments');

/** @typedef {(error?: any, result?: any) => void} Callback */
/**
 * @typedef {object} Access
 * @property {any} fs the functions that the stream calls
 * @property {any} [handle] the FileHandle that it was given
 * @property {() => void} [release] lets that close
 * @property {boolean} busy whether a read or a write is in progress
 * @property {Callback} [whenIdle]
 */

const ACCESS = Symbol('access');
const MAX_EMPTY_WRITES = 5;

/**
 * A FileHandle's methods, in the shape of the functions of `fs`.
 * @param {any} handle
 */
function functionsOf(handle) {
  const adapt =
    (/** @type {string} */ method) =>
    (/** @type {number} */ _fd, /** @type {any[]} */ ...args) => {
      const callback = args.pop();
      const report = (/** @type {any} */ done) =>
        callback(null, done?.bytesRead ?? done?.bytesWritten);
      handle[method](...args).then(report, callback);
    };
  return {
    close: adapt('close'),
    fsync: adapt('sync'),
    read: adapt('read'),
    write: adapt('write'),
    writev: adapt('writev'),
  };
}

/**
 * What both kinds of stream begin with. Returns the options for the base class.
 * @param {any} stream
 * @param {unknown} path
 * @param {unknown} given
 * @param {string} defaultFlags
 */
function initialize(stream, path, given, defaultFlags) {
  /** @type {Record<string, any>} */
  const options = {};
  const source = toOptions(given);
  for (const key in source) options[key] = source[key];
  const { fd = null, flags = defaultFlags, mode = 0o666, start, autoClose = true } = options;

  let fs = options.fs || require('../modules/fs');
  let handle;
  if (fd === null) {
    validateFunction(fs.open, 'options.fs.open');
    Object.assign(stream, { fd, path: toPath(path), flags, mode });
  } else if (typeof fd === 'number') {
    stream.fd = toFd(fd);
  } else if (fd instanceof require('./file_handle').FileHandle) {
    if (options.fs) throw require('./errors').notImplemented('FileHandle with fs');
    stream.fd = toFd(fd.fd);
    fs = functionsOf(fd);
    fd.on('close', () => stream.close());
    handle = fd;
  } else {
    throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  }
  if (autoClose) validateFunction(fs.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  Object.assign(stream, { start, pos: start, [ACCESS]: { fs, handle, busy: false } });
  options.autoDestroy = autoClose;
  return options;
}

/**
 * A subclass's `open` tells how it went by emitting 'open' or 'error'.
 * @param {any} stream
 * @param {Callback} callback
 */
function openByOverride(stream, callback) {
  const { emit } = stream;
  stream.emit = (/** @type {string} */ event, /** @type {unknown[]} */ ...args) => {
    if (event === 'open' || event === 'error') {
      stream.emit = emit;
      callback(event === 'error' ? args[0] : undefined);
    }
    return event === 'error' || emit.call(stream, event, ...args);
  };
  stream.open();
}

/**
 * @param {any} stream
 * @param {unknown} error
 * @param {Callback} callback
 */
function closeFile(stream, error, callback) {
  const { fs, release } = stream[ACCESS];
  /** @type {Callback} */
  const close = (flushError = null) => {
    release?.();
    fs.close(stream.fd, (/** @type {unknown} */ failure) =>
      callback(failure || error || flushError),
    );
    stream.fd = null;
  };
  if (!stream.fd) callback(error);
  else if (stream.flush) fs.fsync(stream.fd, close);
  else close();
}

/**
 * Marks the stream as busy until the returned function is called, which then calls `done`.
 * @param {any} stream
 * @param {Callback} done
 * @returns {Callback}
 */
function whileBusy(stream, done) {
  /** @type {Access} */
  const access = stream[ACCESS];
  access.busy = true;
  return (error, result) => {
    const { whenIdle } = access;
    access.busy = false;
    done(error, result);
    whenIdle?.(error);
  };
}

/** @param {any} stream */
function stateOf(stream) {
  if (!stream[ACCESS]) throw invalidThis(stream instanceof Writable ? 'WriteStream' : 'ReadStream');
  return stream._readableState ?? stream._writableState;
}

/** @type {Record<string, any> & ThisType<any>} */
const sharedMembers = {
  get pending() {
    return this.fd === null;
  },

  get autoClose() {
    return stateOf(this).autoDestroy;
  },

  set autoClose(value) {
    stateOf(this).autoDestroy = value;
  },

  /** As in Node 24, it does nothing: a stream opens its file by itself. */
  open() {
    const name = this instanceof Writable ? 'WriteStream' : 'ReadStream';
    require('../util/warn_once').warnOnce(`${name}.prototype.open() is deprecated`, 'DEP0135');
  },

  /** @param {Callback} callback */
  _construct(callback) {
    if (typeof this.fd === 'number') return callback();
    const isOverridden = typeof this.open === 'function' && this.open !== sharedMembers.open;
    if (isOverridden) return openByOverride(this, callback);
    /** @type {Callback} */
    const opened = (error, fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      this.emit('ready');
    };
    this[ACCESS].fs.open(this.path, this.flags, this.mode, opened);
  },

  /**
   * @param {unknown} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    /** @type {Access} */
    const access = this[ACCESS];
    if (access.busy) access.whenIdle = (failure) => closeFile(this, error || failure, callback);
    else closeFile(this, error, callback);
  },
};

/**
 * @param {Function} Class
 * @param {Function} Base
 * @param {Record<string, any> & ThisType<any>} members
 */
function define(Class, Base, members) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  for (const source of [sharedMembers, members]) {
    Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(source));
  }
}

/** @type {any} */
const ReadStream = /** @this {any} */ function (
  /** @type {unknown} */ path,
  /** @type {unknown} */ given,
) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = initialize(this, path, given, 'r');
  validateFunction(this[ACCESS].fs.read, 'options.fs.read');
  const { start = 0, end = Infinity } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  options.highWaterMark ??= 64 * 1024;
  Readable.call(this, options);
  this[ACCESS].release = this[ACCESS].handle?.[require('./file_handle').HOLD]();
};

define(ReadStream, Readable, {
  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafeSlow(size);
    const done = whileBusy(this, (error, count) => {
      if (this.destroyed) return;
      if (error && this.autoClose) return this.destroy(error);
      if (error) return this.emit('error', (this._readableState.errored = error));
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A short chunk is copied, so that it does not keep the whole buffer alive.
      if (count === 0) this.push(null);
      else this.push(count === size ? buffer : Buffer.from(buffer.subarray(0, count)));
    });
    this[ACCESS].fs.read(this.fd, buffer, 0, size, this.pos, done);
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/**
 * Closing a FileHandle ends its stream, and must wait for what that has buffered.
 * @param {any} stream
 */
function holdHandle(stream) {
  const access = stream[ACCESS];
  access.release = access.handle[require('./file_handle').HOLD]();
  if (stream.autoClose) return;
  stream.once('finish', access.release);
  stream.once(require('../modules/events').errorMonitor, access.release);
}

/** @type {any} */
const WriteStream = /** @this {any} */ function (
  /** @type {unknown} */ path,
  /** @type {unknown} */ given,
) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = initialize(this, path, given, 'w');
  this.flush = options.flush ?? false;
  validateBoolean(this.flush, 'options.flush');
  this.bytesWritten = 0;
  const { fsync, write, writev } = this[ACCESS].fs;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  if (writev) validateFunction(writev, 'options.fs.writev');
  else this._writev = null;
  if (this.flush) validateFunction(fsync, 'options.fs.fsync');
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
  if (this[ACCESS].handle) holdHandle(this);
};

/**
 * Writes again for as long as the system takes only a part.
 * @param {any} stream
 * @param {Buffer[]} chunks
 * @param {Callback} callback
 */
function writeAll(stream, chunks, callback, emptyWrites = 0) {
  const { fs } = stream[ACCESS];
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  /** @type {Callback} */
  const done = (error, count = 0) => {
    if (error && error.code !== 'EAGAIN') return callback(error);
    if (stream.destroyed) {
      const { ERR_STREAM_DESTROYED } = require('../stream/errors').codes;
      return callback(new ERR_STREAM_DESTROYED('write'));
    }
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    if (count === size) return callback();
    if (count === 0 && emptyWrites === MAX_EMPTY_WRITES) {
      return callback(error ?? codedError(Error, 'ERR_SYSTEM_ERROR', 'Nothing could be written'));
    }
    const rest = Buffer.concat(chunks).subarray(count);
    writeAll(stream, [rest], callback, count === 0 ? emptyWrites + 1 : 0);
  };
  if (chunks.length === 1 && fs.write) fs.write(stream.fd, chunks[0], 0, size, stream.pos, done);
  else fs.writev(stream.fd, chunks, stream.pos, done);
}

define(WriteStream, Writable, {
  /**
   * @param {Buffer} chunk
   * @param {string} _encoding
   * @param {Callback} callback
   */
  _write(chunk, _encoding, callback) {
    writeAll(this, [chunk], whileBusy(this, callback));
  },

  /**
   * @param {{chunk: Buffer}[]} writes
   * @param {Callback} callback
   */
  _writev(writes, callback) {
    const chunks = writes.map(({ chunk }) => chunk);
    writeAll(this, chunks, whileBusy(this, callback));
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback && this.closed) return require('../modules/process').nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
