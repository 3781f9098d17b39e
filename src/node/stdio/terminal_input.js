'use strict';
// tty.ReadStream.

const { Socket } = require('../net/socket');
const { errnoException } = require('../system_error');

class ReadStream extends Socket {
  isRaw = false;
  isTTY = true;

  /**
   * @param {number} fd
   * @param {object} [options]
   */
  constructor(fd, options) {
    super({ fd, readableHighWaterMark: 0, manualStart: true, ...options });
  }

  /** @param {unknown} mode */
  setRawMode(mode) {
    const status = this._handle?.setRawMode(Boolean(mode)) ?? 0;
    if (status < 0) this.emit('error', errnoException(status, 'setRawMode'));
    else this.isRaw = Boolean(mode);
    return this;
  }
}

module.exports = { ReadStream };
