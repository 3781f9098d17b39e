'use strict';
// tty.WriteStream.

const { validateInteger } = require('../../agent/validate');
const process = require('../modules/process');
const cursor = require('../readline/cursor');
const { OutputStream } = require('./output');
const { columnsOf, rowsOf } = require('./terminal_binding');

/** @typedef {Record<string, string | undefined>} Environment */

/** @type {Record<string, number>} */
const FORCED_DEPTHS = { '': 4, 1: 4, true: 4, 2: 8, 3: 24 };
const COLOUR_TERMINAL = /ansi|color|linux|direct|^con\d*x\d|^(rxvt|screen|tmux|vt[12]\d0|xterm)/i;

class WriteStream extends OutputStream {
  /** @param {number} fd */
  constructor(fd) {
    super(fd);
    this.isTTY = true;
    this.columns = columnsOf(fd);
    this.rows = rowsOf(fd);
  }

  getWindowSize() {
    return [this.columns, this.rows];
  }

  _refreshSize() {
    const size = { columns: columnsOf(this.fd), rows: rowsOf(this.fd) };
    if (size.columns === this.columns && size.rows === this.rows) return;
    Object.assign(this, size).emit('resize');
  }

  /** @param {Environment} [env] */
  getColorDepth(env = process.env) {
    if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
    if (env.NO_COLOR || env.NODE_DISABLE_COLORS || env.TERM === 'dumb') return 1;
    if (env.TMUX || /^(truecolor|24bit)$/.test(env.COLORTERM ?? '')) return 24;
    if (env.TERM?.startsWith('xterm-256')) return 8;
    return env.COLORTERM || COLOUR_TERMINAL.test(env.TERM ?? '') ? 4 : 1;
  }

  /**
   * @param {any} [count]
   * @param {Environment} [env]
   * @returns {boolean}
   */
  hasColors(count = 16, env) {
    if (typeof count === 'object' && count !== null) return this.hasColors(16, count);
    validateInteger(count, 'count', 2);
    return count <= 2 ** WriteStream.prototype.getColorDepth(env);
  }
}

for (const [name, command] of Object.entries(cursor)) {
  Reflect.set(
    WriteStream.prototype,
    name,
    /** @this {WriteStream} */ function (/** @type {any[]} */ ...args) {
      return Reflect.apply(command, null, [this, ...args]);
    },
  );
}

module.exports = { WriteStream };
