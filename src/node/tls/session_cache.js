'use strict';
// The sessions that each https.Agent may resume. Packages borrow an agent's methods for objects of
// their own, so these are kept beside it.

/** @type {WeakMap<object, Map<string, Buffer>>} By agent, and then by name from the oldest on. */
let caches = new WeakMap();

/**
 * Offers the session that is kept under the name, and keeps those that the server gives.
 * @param {any} socket before its handshake
 * @param {{maxCachedSessions: number}} agent
 * @param {string} name the same only for connections that are made in the same way
 */
function shareSessions(socket, agent, name) {
  const cache = caches.get(agent) ?? new Map();
  caches.set(agent, cache);
  socket.setSession(cache.get(name));
  socket.on('session', (/** @type {Buffer} */ session) => {
    cache.delete(name);
    cache.set(name, session);
    if (cache.size > agent.maxCachedSessions) cache.delete(cache.keys().next().value);
  });
  socket.once('close', (/** @type {boolean} */ hadError) => hadError && cache.delete(name));
}

/** A resumed session is not verified again, so none may outlast the trust that admitted it. */
function forgetSessions() {
  caches = new WeakMap();
}

module.exports = { forgetSessions, shareSessions };
