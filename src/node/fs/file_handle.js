'use strict';
// What fs.promises.open() gives.

const { codedError } = require('../../agent/errors');
const { validateBoolean, validateObject } = require('../../agent/validate');
const { markAsCarried } = require('../../web/messaging/marks_binding');
const { CARRIER } = require('../../web/messaging/transfers');
const EventEmitter = require('../modules/events');
const { closeIfAbandoned, stopWatching } = require('./abandoned');
const { toData, toOptions } = require('./arguments');
const { apis, PROMISE } = require('./fs_binding');
const { runPromised, withAwaitersInStack } = require('./plan');
const { TRANSFER_RESULTS, byDescriptor, byPath, throwIfAborted } = require('./planners');
const { transfers } = require('./transfers');

const WEB_CHUNK_SIZE = 16384;
/** A method that keeps the file open until the function that it returns is called. */
const HOLD = Symbol('hold');

/** Each method, and the function of `fs` that it stands for. */
const METHODS = {
  chmod: 'fchmod',
  chown: 'fchown',
  datasync: 'fdatasync',
  readFile: 'readFile',
  stat: 'fstat',
  sync: 'fsync',
  truncate: 'ftruncate',
  utimes: 'futimes',
};

/**
 * @param {string} api
 * @param {unknown[]} args
 */
function run(api, ...args) {
  return runPromised(apis[api] + PROMISE, (byDescriptor[api] ?? byPath[api])(...args));
}

/** @param {any} data */
function isSeries(data) {
  const isWhole = typeof data !== 'object' || data === null || ArrayBuffer.isView(data);
  return !isWhole && (Symbol.asyncIterator in data || Symbol.iterator in data);
}

/**
 * It ends when the handle is closed.
 * @param {any} handle
 * @param {boolean} autoClose
 */
function webStreamOf(handle, autoClose) {
  const finish = () => (autoClose ? handle.close() : undefined);
  let isOpen = true;
  /** @param {ReadableByteStreamController} controller */
  const end = (controller) => {
    if (!isOpen) return;
    isOpen = false;
    controller.close();
    controller.byobRequest?.respond(0);
  };
  /** @type {any} */
  const source = {
    type: 'bytes',
    autoAllocateChunkSize: WEB_CHUNK_SIZE,
    start: (/** @type {any} */ controller) => void handle.once('close', () => end(controller)),
    async pull(/** @type {any} */ controller) {
      const { bytesRead } = await handle.read(controller.byobRequest.view);
      if (!isOpen) return;
      if (bytesRead > 0) return controller.byobRequest.respond(bytesRead);
      await finish();
      end(controller);
    },
    cancel() {
      isOpen = false;
      return finish();
    },
  };
  return new (require('../../web/streams').ReadableStream)(source);
}

/** @type {import('../../web/messaging/transfers').Carrier | undefined} */
let carrier;

class FileHandle extends EventEmitter {
  #fd;
  /** One for each call in progress, and for each stream that still needs the file. */
  #holds = new Set();
  #hasWebStream = false;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {(() => void) | undefined} */
  #whenIdle;

  /** @param {number} fd */
  constructor(fd) {
    super();
    markAsCarried(this);
    this.#fd = fd;
    closeIfAbandoned(this, fd);
  }

  get fd() {
    return this.#fd;
  }

  /** Waits for the calls in progress. As in Node, it is bound to its handle. */
  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve) => {
      this.#whenIdle = () => {
        resolve(run('close', this.#fd));
        this.#fd = -1;
      };
      if (this.#holds.size === 0) this.#whenIdle();
    });
    this.emit('close');
    return this.#closing;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /**
   * @param {any} data one piece, or any iterable of them
   * @param {unknown} [given]
   */
  writeFile(data, given) {
    return this.#use('writeFile', async (fd) => {
      if (!isSeries(data)) return run('writeFile', fd, data, given);
      const { encoding, flush, signal } = toOptions(given);
      validateBoolean(flush ?? false, 'options.flush');
      for await (const piece of data) {
        throwIfAborted(signal);
        await run('writeFile', fd, toData(piece, encoding));
      }
      throwIfAborted(signal);
      if (flush) await run('fsync', fd);
    });
  }

  /**
   * @param {any} data
   * @param {unknown} [options]
   */
  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return new (require('./streams').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return new (require('./streams').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    const input = this.createReadStream(options);
    return require('../modules/readline').createInterface({ input, crlfDelay: Infinity });
  }

  /** @param {{autoClose?: boolean, type?: string}} [options] */
  readableWebStream(options = {}) {
    const state =
      this.#fd === -1 ? 'closed' : this.#closing ? 'closing' : this.#hasWebStream && 'locked';
    if (state)
      throw codedError(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${state}`);
    this.#hasWebStream = true;
    validateObject(options, 'options');
    const { autoClose = false, type = 'bytes' } = options;
    if (type !== 'bytes') {
      const warning =
        'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.';
      require('../modules/process').emitWarning(warning, 'ExperimentalWarning');
    }
    validateBoolean(autoClose, 'options.autoClose');
    return webStreamOf(this, autoClose);
  }

  /**
   * @param {string} syscall
   * @param {(fd: number) => Promise<any>} call
   */
  async #use(syscall, call) {
    if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    const release = this[HOLD]();
    try {
      return await call(this.#fd);
    } catch (error) {
      throw withAwaitersInStack(error);
    } finally {
      release();
    }
  }

  [HOLD]() {
    const release = () => {
      if (this.#holds.delete(release) && this.#holds.size === 0) this.#whenIdle?.();
    };
    this.#holds.add(release);
    return release;
  }

  static {
    carrier = {
      obstacle: (/** @type {FileHandle} */ handle) =>
        handle.#holds.size > 0 || handle.#hasWebStream || handle.#closing || handle.#fd === -1
          ? 'Cannot transfer FileHandle while in use'
          : undefined,
      prepare: (/** @type {FileHandle} */ handle) => ({
        parts: [handle.#fd],
        ports: [],
        detach() {
          stopWatching(handle.#fd);
          require('./descriptors_binding').releaseDescriptor(handle.#fd);
          handle.#fd = -1;
        },
      }),
      revive([fd]) {
        require('./descriptors_binding').adoptDescriptor(fd);
        return new FileHandle(fd);
      },
    };
    Object.defineProperty(this.prototype, CARRIER, { value: 'node/fs/file_handle' });
  }

  static {
    /** @type {Record<string, any>} */
    const methods = this.prototype;
    for (const [method, api] of Object.entries(METHODS)) {
      methods[method] = /** @this {FileHandle} */ function (/** @type {unknown[]} */ ...args) {
        return this.#use(api, (fd) => {
          if (api === 'fstat' && args[0] !== undefined) validateObject(args[0], 'options');
          return run(api, fd, ...args);
        });
      };
    }
    for (const [api, [countName, bufferName]] of Object.entries(TRANSFER_RESULTS)) {
      methods[api] = /** @this {FileHandle} */ function (/** @type {unknown[]} */ ...args) {
        return this.#use(api, async (fd) => {
          if (api === 'read' && !ArrayBuffer.isView(args[0])) args.length = 1; // only options
          const { plan, buffer } = transfers[api](fd, ...args);
          const count = await runPromised(apis[api] + PROMISE, plan);
          return { __proto__: null, [countName]: count, [bufferName]: buffer };
        });
      };
    }
  }
}

module.exports = { FileHandle, HOLD, isSeries, ...carrier };
