'use strict';
// http.Agent: a pool of connections for each origin. Packages override its methods and read its
// lists, so both are as in Node.

const { missingApi } = require('../../agent/errors');
const { validateNumber, validateOneOf, validateString } = require('../../agent/validate');
const EventEmitter = require('../modules/events');
const net = require('../modules/net');
const { legacyBase, legacyClass } = require('../util/legacy_class');
const { once } = require('../util/once');

/**
 * @typedef {import('../net/arguments').Options} Options
 * @typedef {Record<string, any[]>} Lists by origin, none of them empty
 */

/** @type {WeakMap<object, Options>} Where each waiting request wants to go. */
const destinations = new WeakMap();

/**
 * @param {Lists} lists
 * @param {string} name
 * @param {unknown} item
 */
function removeFrom(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

/**
 * An idle connection has nothing to say.
 * @this {any}
 */
function discardIdleSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/** @type {WeakMap<object, unknown>} The `onread` that the handle of each idle socket had before. */
const readers = new WeakMap();

/**
 * Listens at the handle if there is one, since node-fetch takes a listener for 'data' to mean that
 * a body was cut short.
 * @param {any} socket
 */
function watchIdle(socket) {
  const handle = socket._handle;
  socket.once('error', discardIdleSocket);
  if (!handle?.onread) return void socket.on('data', discardIdleSocket);
  readers.set(handle, handle.onread);
  handle.onread = () => discardIdleSocket.call(socket);
}

/** @param {any} socket */
function stopWatchingIdle(socket) {
  const handle = socket._handle;
  socket.removeListener('error', discardIdleSocket).removeListener('data', discardIdleSocket);
  if (readers.has(handle)) handle.onread = readers.get(handle);
  readers.delete(handle);
}

/**
 * For TLS: the name in the Host header. An address is no name.
 * @param {any} request
 * @param {Options} options
 */
function serverNameOf(request, { host }) {
  const header = request.getHeader?.('host');
  if (header) validateString(header, 'options.headers.host');
  const name = header ? header.replace(/:\d*$/, '') : host;
  return name?.startsWith('[') || net.isIP(name) ? '' : name;
}

/**
 * @param {any} agent
 * @param {any} request
 * @param {Options} requestOptions
 * @returns {Options}
 */
function withAgentOptions(agent, request, requestOptions) {
  /** @type {Options} */
  const options = { __proto__: null, ...requestOptions, ...agent.options };
  options.path = options.socketPath;
  options.servername ??= serverNameOf(request, options);
  return options;
}

/**
 * @param {any} agent
 * @param {any} request
 * @param {any} socket
 */
function assign(agent, request, socket) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout(timeout);
}

/**
 * @param {any} agent
 * @param {any} socket
 * @param {Options} options
 */
function track(agent, socket, options) {
  const name = agent.getName(options);
  function forget() {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  }
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    agentRemove() {
      forget();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  (agent.sockets[name] ??= []).push(socket);
  agent.totalSocketCount++;
  for (const [event, listener] of listeners) socket.on(event, listener);
}

/**
 * @param {any} agent
 * @param {string} name
 */
function countSockets(agent, name) {
  return (agent.sockets[name]?.length ?? 0) + (agent.freeSockets[name]?.length ?? 0);
}

/**
 * A socket goes to the next request that waits, or to the pool, or away.
 * @this {any}
 * @param {any} socket
 * @param {Options} options
 */
function onFree(socket, options) {
  const name = this.getName(options);
  const waiting = this.requests[name]?.[0];
  if (socket.writable && waiting) {
    removeFrom(this.requests, name, waiting);
    assign(this, waiting, socket);
    return;
  }
  const isWanted = socket.writable && this.keepAlive && socket._httpMessage?.shouldKeepAlive;
  const hasRoom =
    this.totalSocketCount <= this.maxTotalSockets &&
    countSockets(this, name) <= this.maxSockets &&
    (this.freeSockets[name]?.length ?? 0) < this.maxFreeSockets;
  if (!isWanted || !hasRoom || !this.keepSocketAlive(socket)) {
    socket.destroy();
    return;
  }
  socket._httpMessage = null;
  this.removeSocket(socket, options);
  watchIdle(socket);
  (this.freeSockets[name] ??= []).push(socket);
}

/**
 * Requests would otherwise go round the proxy, with no sign of it.
 * @param {Record<string, unknown> | undefined} proxyEnv
 */
function refuseProxy(proxyEnv) {
  const names = ['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'];
  if (names.some((name) => proxyEnv?.[name])) throw missingApi("http.Agent's proxyEnv option");
}

class Agent extends legacyBase(EventEmitter) {
  static defaultMaxSockets = Infinity;

  /** @param {Options} [options] */
  constructor(options) {
    super();
    /** @type {Options} */
    this.options = { __proto__: null, noDelay: true, ...options, path: null };
    /** @type {Lists} */
    this.requests = Object.create(null);
    /** @type {Lists} */
    this.sockets = Object.create(null);
    /** @type {Lists} */
    this.freeSockets = Object.create(null);
    this.totalSocketCount = 0;
    this.defaultPort = this.options.defaultPort || 80;
    this.protocol = this.options.protocol || 'http:';
    this.keepAlive = this.options.keepAlive || false;
    this.keepAliveMsecs = this.options.keepAliveMsecs || 1000;
    const margin = this.options.agentKeepAliveTimeoutBuffer;
    this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
    this.maxSockets = this.options.maxSockets || Agent.defaultMaxSockets;
    this.maxFreeSockets = this.options.maxFreeSockets || 256;
    this.maxTotalSockets = this.options.maxTotalSockets ?? Infinity;
    this.scheduling = this.options.scheduling || 'lifo';
    validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
    validateNumber(this.maxTotalSockets, 'maxTotalSockets', 1);
    refuseProxy(this.options.proxyEnv);
    this.on('free', onFree);
  }

  /** @param {Options} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const parts = [host || 'localhost', port || '', localAddress || ''];
    if (family === 4 || family === 6) parts.push(family);
    if (socketPath) parts.push(socketPath);
    return parts.join(':');
  }

  /**
   * @param {any} request
   * @param {Options | string} target options, or a host
   * @param {number} [port] of that host
   * @param {string} [localAddress]
   */
  addRequest(request, target, port, localAddress) {
    const requestOptions =
      typeof target === 'string' ? { host: target, port, localAddress } : target;
    const options = withAgentOptions(this, request, requestOptions);
    const name = this.getName(options);
    const idle = this.freeSockets[name]?.filter((socket) => !socket.destroyed) ?? [];
    const socket = idle.at(this.scheduling === 'fifo' ? 0 : -1);
    const inUse = this.sockets[name]?.length ?? 0;
    if (socket) {
      removeFrom(this.freeSockets, name, socket);
      this.reuseSocket(socket, request);
      const { highWaterMark } = options;
      if (Number.isInteger(highWaterMark) && socket._writableState)
        socket._writableState.highWaterMark = highWaterMark;
      assign(this, request, socket);
      (this.sockets[name] ??= []).push(socket);
    } else if (inUse < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, created) => {
        if (error) request.onSocket(null, error);
        else assign(this, request, created);
      });
    } else {
      destinations.set(request, options);
      (this.requests[name] ??= []).push(request);
    }
  }

  /**
   * @param {any} request
   * @param {Options} requestOptions
   * @param {(error: Error | null, socket?: any) => void} callback
   */
  createSocket(request, requestOptions, callback) {
    const options = withAgentOptions(this, request, requestOptions);
    options.timeout = request.timeout || options.timeout;
    options.encoding = null;
    if (this.keepAlive) options.keepAliveInitialDelay = this.keepAliveMsecs;

    const answer = once((/** @type {Error | null} */ error, /** @type {any} */ socket) => {
      if (!error) track(this, socket, options);
      callback(error, socket);
    });
    const socket = this.createConnection(options, answer);
    if (socket) answer(null, socket);
  }

  /** @param {any[]} args */
  createConnection(...args) {
    return net.createConnection(...args);
  }

  /**
   * Its place goes to a request for the same origin, or else for one that has no socket at all.
   * @param {any} socket
   * @param {Options} options
   */
  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);

    const starved = Object.keys(this.requests).find((other) => !this.sockets[other]?.length);
    const request = (this.requests[name] ?? this.requests[starved ?? name])?.[0];
    if (!request) return;
    const destination = destinations.get(request) ?? options;
    this.createSocket(request, destination, (error, created) => {
      if (error) {
        removeFrom(this.requests, this.getName(destination), request);
        request.onSocket(null, error);
      } else {
        created.emit('free');
      }
    });
  }

  /**
   * An idle socket is given up before the server says that it will close it.
   * @param {any} socket
   */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const serverLimit = hint ? Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    if (serverLimit <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, serverLimit);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  }

  /**
   * @param {any} socket
   * @param {any} request
   */
  reuseSocket(socket, request) {
    stopWatchingIdle(socket);
    request.reusedSocket = true;
    socket.ref();
  }

  destroy() {
    const lists = [...Object.values(this.freeSockets), ...Object.values(this.sockets)];
    for (const socket of lists.flat()) socket.destroy();
  }
}

/** Scripts may replace it, through `http.globalAgent`. */
const shared = { globalAgent: new Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000 }) };

module.exports = { Agent: legacyClass(Agent), shared };
