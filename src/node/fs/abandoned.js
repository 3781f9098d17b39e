'use strict';
// Closing the file of a FileHandle that was collected while still open, with Node 24's warnings.

const { apis, BLOCKING, close } = require('./fs_binding');

const DEPRECATION =
  'Closing a FileHandle object on garbage collection is deprecated. Please close FileHandle ' +
  'objects explicitly using FileHandle.prototype.close(). In the future, an error will be thrown ' +
  'if a file descriptor is closed during garbage collection.';

/** @type {Map<number, object>} For each descriptor, what cancels its watch. */
const tokens = new Map();
/** @type {FinalizationRegistry<number> | undefined} */
let registry;

/** @param {number} fd */
function closeAbandoned(fd) {
  tokens.delete(fd);
  try {
    close(apis.close + BLOCKING, undefined, [fd]);
  } catch {
    return; // Something else, such as a socket, had taken the descriptor over and closed it.
  }
  require('../modules/process').emitWarning(`Closing file descriptor ${fd} on garbage collection`);
  require('../util/warn_once').warnOnce(DEPRECATION, 'DEP0137');
}

/**
 * @param {object} handle
 * @param {number} fd
 */
function closeIfAbandoned(handle, fd) {
  stopWatching(fd);
  const token = {};
  tokens.set(fd, token);
  (registry ??= new FinalizationRegistry(closeAbandoned)).register(handle, fd, token);
}

/**
 * For a descriptor that is closed or given away, since its number may soon be another file's.
 * @param {number} fd
 */
function stopWatching(fd) {
  const token = tokens.get(fd);
  if (token && tokens.delete(fd)) registry?.unregister(token);
}

module.exports = { closeIfAbandoned, stopWatching };
