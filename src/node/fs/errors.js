'use strict';
// The errors of the file system.

const { codedError } = require('../../agent/errors');
const { errno } = require('../constants_binding');
const { uvException } = require('../system_error');

const SUMMARIES = {
  ERR_FS_CP_DIR_TO_NON_DIR: ['EISDIR', 'Cannot overwrite non-directory with directory'],
  ERR_FS_CP_EEXIST: ['EEXIST', 'Target already exists'],
  ERR_FS_CP_EINVAL: ['EINVAL', 'Invalid src or dest'],
  ERR_FS_CP_FIFO_PIPE: ['EINVAL', 'Cannot copy a FIFO pipe'],
  ERR_FS_CP_NON_DIR_TO_DIR: ['ENOTDIR', 'Cannot overwrite directory with non-directory'],
  ERR_FS_CP_SOCKET: ['EINVAL', 'Cannot copy a socket file'],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ['EINVAL', 'Cannot overwrite symlink in subdirectory of self'],
  ERR_FS_EISDIR: ['EISDIR', 'Path is a directory'],
};

/**
 * @param {number} code
 * @param {string} syscall
 * @param {unknown} [path]
 * @param {unknown} [dest]
 */
function callFailed(code, syscall, path, dest) {
  return uvException({ errno: code, syscall, path, dest });
}

/** @param {number} size */
function fileTooLarge(size) {
  const message = `File size (${size}) is greater than 2 GiB`;
  return codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', message);
}

/** @param {string} what */
function notImplemented(what) {
  return codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${what} method is not implemented`);
}

/**
 * What `rm` or `cp` will not do.
 * @param {keyof SUMMARIES} code
 * @param {'rm' | 'cp'} syscall
 * @param {string} path
 * @param {string} message
 */
function refusal(code, syscall, path, message) {
  const [name, summary] = SUMMARIES[code];
  const error = codedError(
    Error,
    code,
    `${summary}: ${syscall} returned ${name} (${message}) ${path}`,
  );
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true });
  const info = { code: name, message, path, syscall, errno: errno[name] };
  return Object.assign(error, { info, errno: info.errno, syscall, path });
}

module.exports = { callFailed, fileTooLarge, notImplemented, refusal };
