'use strict';
// Moving a terminal's cursor, and erasing.

const { validateFunction } = require('../../agent/validate');

/** @typedef {{write(text: string, callback?: Function): boolean} | null | undefined} Output */

const CSI = '\x1b[';

/**
 * @param {Output} output
 * @param {string} codes
 * @param {Function} [callback]
 */
function send(output, codes, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (output && codes) return output.write(codes, callback);
  if (callback) require('../modules/process').nextTick(callback, null);
  return true;
}

/**
 * @param {Output} output
 * @param {number} x
 * @param {any} [y]
 * @param {Function} [callback]
 * @returns {boolean}
 */
function cursorTo(output, x, y, callback) {
  if (typeof y === 'function') return cursorTo(output, x, undefined, y);
  const errors = require('../../agent/errors');
  if (Number.isNaN(x)) throw errors.invalidArgValue('x', x);
  if (Number.isNaN(y)) throw errors.invalidArgValue('y', y);
  if (!output || typeof y !== 'number') {
    return send(output, typeof x === 'number' ? `${CSI}${x + 1}G` : '', callback);
  }
  if (typeof x !== 'number') {
    const message = 'Cannot set cursor row without setting its column';
    throw errors.codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
  }
  return send(output, `${CSI}${y + 1};${x + 1}H`, callback);
}

/**
 * @param {Output} output
 * @param {number} dx
 * @param {number} dy
 * @param {Function} [callback]
 */
function moveCursor(output, dx, dy, callback) {
  const across = Math.abs(dx) > 0 ? `${CSI}${Math.abs(dx)}${dx < 0 ? 'D' : 'C'}` : '';
  const down = Math.abs(dy) > 0 ? `${CSI}${Math.abs(dy)}${dy < 0 ? 'A' : 'B'}` : '';
  return send(output, across + down, callback);
}

/**
 * @param {Output} output
 * @param {number} direction from the cursor; 0 for the whole line
 * @param {Function} [callback]
 */
function clearLine(output, direction, callback) {
  const side = direction < 0 ? 1 : 0;
  return send(output, `${CSI}${Math.abs(direction) > 0 ? side : 2}K`, callback);
}

/**
 * @param {Output} output
 * @param {Function} [callback]
 */
function clearScreenDown(output, callback) {
  return send(output, `${CSI}0J`, callback);
}

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor };
