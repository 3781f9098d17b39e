'use strict';
// Where a server listens, and making a handle that is bound there.

const { codes } = require('../system_error');
const { createPipe, createTcp, open } = require('./stream_binding');

/**
 * @typedef {object} Place
 * @property {string | null} address an IP address or a path; null for every address, or with `fd`
 * @property {number} port -1 with a path
 * @property {number} backlog
 * @property {number} [fd]
 * @property {boolean} [ipv6Only]
 * @property {boolean} [reusePort]
 * @property {number} [sharedMode] the permissions to add to a socket's file
 *
 * @typedef {object} Bound
 * @property {import('./stream_binding').StreamHandle} [handle] unless it has failed
 * @property {number} status
 * @property {string | null} address the one that was tried last
 */

/**
 * @param {import('./stream_binding').StreamHandle} handle
 * @param {number} status
 * @param {string} address
 * @returns {Bound}
 */
function outcome(handle, status, address) {
  if (status < 0) handle.close();
  return { handle: status < 0 ? undefined : handle, status, address };
}

/**
 * @param {string} address
 * @param {Place} place
 */
function bindToAddress(address, { port, ipv6Only, reusePort }) {
  const handle = createTcp(true);
  if (reusePort) handle.sharePort();
  return outcome(handle, handle.bind(address, port, ipv6Only), address);
}

/**
 * @param {string} path
 * @param {Place} place
 */
function bindToPath(path, { sharedMode }) {
  const handle = createPipe(true);
  const status = handle.bind(path, 0);
  if (status === 0 && sharedMode) {
    const fs = require('../modules/fs');
    fs.chmodSync(path, fs.statSync(path).mode | sharedMode);
  }
  return outcome(handle, status, path);
}

/**
 * @param {Place} place
 * @returns {Bound}
 */
function bindTo(place) {
  const { address, fd, port } = place;
  if (fd !== undefined) {
    const handle = open(fd);
    if (typeof handle === 'number') return { status: codes.EINVAL, address };
    return { handle, status: 0, address };
  }
  if (address !== null) return (port < 0 ? bindToPath : bindToAddress)(address, place);
  const bound = bindToAddress('::', place);
  return bound.handle ? bound : bindToAddress('0.0.0.0', place);
}

/**
 * A cluster's worker sets `askToListen`, through which a server gets its handle from the primary.
 * @typedef {(status: number, handle?: any) => void} Answer
 * @type {{askToListen?(server: any, place: Place, answer: Answer): void}}
 */
const sharing = {};

module.exports = { bindTo, sharing };
