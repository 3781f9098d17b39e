'use strict';

const { Buffer } = require('./buffer');

/**
 * Turns bytes that nobody else has seen into a Buffer, without a copy.
 * @param {Uint8Array} bytes
 * @returns {Buffer}
 */
function adopt(bytes) {
  return Object.setPrototypeOf(bytes, Buffer.prototype);
}

module.exports = { adopt };
