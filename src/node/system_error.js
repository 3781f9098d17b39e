'use strict';
// Failed system calls, worded as Node words them. Every `errno` is one of libuv's negative codes.

const { LEAVES_MACHINE, codes, errorMessage, errorName } = require('./system_error_binding');

/**
 * @typedef {Error & {errno: number, code: string, syscall: string} & Record<string, any>}
 *   SystemError
 */

/**
 * @param {string} message
 * @param {number} errno
 * @param {string} syscall
 * @returns {SystemError}
 */
function systemError(message, errno, syscall) {
  if (errno === LEAVES_MACHINE) {
    message += `: ${errorMessage(errno)}`;
    errno = codes.ENETUNREACH;
  }
  return Object.assign(new Error(message), { errno, code: errorName(errno), syscall });
}

/**
 * "ENOENT: no such file or directory, rename 'a' -> 'b'"
 * @param {{errno: number, syscall: string, path?: unknown, dest?: unknown}} failure
 */
function uvException({ errno, syscall, path, dest }) {
  let message = `${errorName(errno)}: ${errorMessage(errno)}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  const error = systemError(message, errno, syscall);
  if (path !== undefined) error.path = `${path}`;
  if (dest !== undefined) error.dest = `${dest}`;
  return error;
}

/**
 * "read ECONNRESET"
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [detail]
 */
function errnoException(errno, syscall, detail) {
  return systemError(`${syscall} ${errorName(errno)}${detail ? ` ${detail}` : ''}`, errno, syscall);
}

/**
 * "connect ECONNREFUSED 127.0.0.1:80"
 * @param {number} errno
 * @param {string} syscall
 * @param {string | null} [address]
 * @param {number} [port]
 */
function hostPortException(errno, syscall, address, port) {
  const place = port && port > 0 ? `${address}:${port}` : (address ?? undefined);
  const error = errnoException(errno, syscall, place);
  error.address = address;
  if (port) error.port = port;
  return error;
}

module.exports = { codes, errnoException, errorMessage, errorName, hostPortException, uvException };
