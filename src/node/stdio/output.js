'use strict';
// A stream over a descriptor whose writes block. In Node too, a write to the standard output or
// error is done by the time it returns, unless a pipe is full; and then gyre waits for it.

const { tryWrite } = require('../../agent/agent_binding');
const { Writable } = require('../modules/stream');

class OutputStream extends Writable {
  /** @type {'tty' | 'pipe' | 'fs' | undefined} Set for the process's own streams. */
  _type;
  #isShutDown = false;

  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this.readable = false;
  }

  /**
   * @param {string | Uint8Array} chunk
   * @param {any} encoding
   * @param {(error?: unknown) => void} callback
   */
  _write(chunk, encoding, callback) {
    if (this.#isShutDown) {
      const { codes, errnoException } = require('../system_error');
      return callback(errnoException(codes.EPIPE, 'write'));
    }
    const isReady = typeof chunk !== 'string' || encoding === 'utf8';
    const data = isReady ? chunk : require('../modules/buffer').Buffer.from(chunk, encoding);
    if (this.fd === 1 || this.fd === 2) {
      const errno = tryWrite(this.fd, data);
      callback(errno ? require('../system_error').errnoException(errno, 'write') : undefined);
      return;
    }
    let failure;
    try {
      require('../modules/fs').writeFileSync(this.fd, data);
    } catch (error) {
      failure = error;
    }
    callback(failure);
  }

  /**
   * A pipe that has been ended takes no more, while a file does.
   * @param {(error?: unknown) => void} callback
   */
  _final(callback) {
    this.#isShutDown = this._type === 'pipe';
    callback();
  }

  /**
   * The descriptor stays open, and the stream can be written to again.
   * @param {unknown} error
   * @param {(error?: unknown) => void} callback
   */
  _destroy(error, callback) {
    callback(error);
    this._undestroy();
  }

  destroySoon() {
    return this.destroy();
  }

  // Such a stream never holds the loop.

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

module.exports = { OutputStream };
