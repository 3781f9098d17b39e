'use strict';
// The sockets that a primary holds for its workers. Workers that listen at one place share one.

const { bindTo } = require('../net/places');
const { codes } = require('../system_error');

/**
 * @typedef {import('./link').Link} Link
 * @typedef {import('../net/stream_binding').StreamHandle} StreamHandle
 * @typedef {{id: number, key: string, place: import('../net/places').Place}} Request
 */

/** @type {Map<string, Listener>} By the key that a worker makes of the place. */
const listeners = new Map();

/** Each worker gets a copy of the socket, and the system picks the one that accepts. */
class Listener {
  /** @type {Set<Link>} */
  members = new Set();

  /**
   * @param {string} key
   * @param {StreamHandle} handle
   */
  constructor(key, handle) {
    this.key = key;
    this.handle = handle;
  }

  /** Gives 0, or a negative code. A port that is taken shows only in that there is no address. */
  start(/** @type {number} */ _backlog) {
    return this.handle.isTcp && !this.handle.localAddress() ? codes.EADDRINUSE : 0;
  }

  /**
   * @param {Link} link
   * @param {Request} request
   */
  add(link, request) {
    this.members.add(link);
    link.reply(request, { status: 0 }, this.handle);
  }

  /** @param {Link} link */
  remove(link) {
    if (!this.members.delete(link) || this.members.size > 0) return;
    listeners.delete(this.key);
    this.handle.close();
  }
}

/** The primary accepts, and hands the connections to the workers in turn. */
class RoundRobinListener extends Listener {
  /** @type {StreamHandle[]} */
  #waiting = [];
  /** @type {Set<Link>} The longest idle is first. */
  #idle = new Set();

  /** @param {number} backlog */
  start(backlog) {
    this.handle.onconnection = (_status, connection) => {
      if (connection) this.#waiting.push(connection);
      this.#distribute();
    };
    return this.handle.listen(backlog);
  }

  /**
   * @param {Link} link
   * @param {Request} request
   */
  add(link, request) {
    this.members.add(link);
    link.reply(request, { status: 0, address: this.handle.localAddress() });
    this.#idle.add(link);
    this.#distribute();
  }

  /** @param {Link} link */
  remove(link) {
    super.remove(link);
    this.#idle.delete(link);
    this.#distribute();
  }

  #distribute() {
    if (this.members.size === 0) this.#waiting.splice(0).forEach((each) => each.close());
    for (const link of this.#idle) {
      const connection = this.#waiting.shift();
      if (!connection) return;
      this.#idle.delete(link);
      link.send({ act: 'connection', key: this.key }, connection, (reply) => {
        // A worker that has gone may have begun to answer, so no other gets the connection.
        if (reply?.isRefused) this.#waiting.push(connection);
        else connection.close();
        if (reply && this.members.has(link)) this.#idle.add(link);
        this.#distribute();
      });
    }
  }
}

/**
 * A socket's path has room for about a hundred bytes, and a worker sends it as an absolute one.
 * @param {Request['place']} place
 */
function withShortestPath(place) {
  const { address, port } = place;
  if (port >= 0 || !address?.startsWith('/')) return place;
  const relative = require('../modules/path').relative('.', address);
  return relative.length < address.length ? { ...place, address: relative } : place;
}

/**
 * @param {Link} link
 * @param {Request} request
 * @param {boolean} isRoundRobin
 */
function join(link, request, isRoundRobin) {
  const { key, place } = request;
  let listener = listeners.get(key);
  if (listener?.members.has(link)) return link.reply(request, { status: codes.EADDRINUSE });
  if (!listener) {
    const { handle, status } = bindTo(withShortestPath(place));
    listener = handle && new (isRoundRobin ? RoundRobinListener : Listener)(key, handle);
    const failure = listener ? listener.start(place.backlog) : status;
    if (!listener || failure < 0) {
      handle?.close();
      return link.reply(request, { status: failure });
    }
    listeners.set(key, listener);
  }
  listener.add(link, request);
}

/**
 * @param {Link} link
 * @param {string} [key] without one, it leaves them all
 */
function leave(link, key) {
  for (const each of key ? [key] : listeners.keys()) listeners.get(each)?.remove(link);
}

module.exports = { join, leave };
