'use strict';
// `cluster` in a worker, whose servers get their sockets or their connections from the primary.

const EventEmitter = require('../modules/events');
const { isIP } = require('../net/arguments');
const { sharing } = require('../net/places');
const { clearInterval, setInterval } = require('../timers/timers_binding');
const { Link } = require('./link');
const { Worker } = require('./worker');

/** @typedef {import('../net/places').Place} Place */

const LONGEST_DELAY = 2 ** 31 - 1;

/** @type {Map<string, {server: any, handle: any}>} */
const shared = new Map();
/** @type {Map<string, number>} By address, how many servers have asked for any free port. */
const freePortCounts = new Map();
/** @type {any} */
let worker;
/** @type {Link} */
let link;

/**
 * Workers share a socket if their keys are the same. So the first `listen(0)` of each gets one
 * port, and the second another.
 * @param {Place} place
 */
function keyOf({ address, port, fd }) {
  const key = `${address} ${port} ${fd}`;
  if (port !== 0 || fd !== undefined) return key;
  const count = (freePortCounts.get(key) ?? 0) + 1;
  freePortCounts.set(key, count);
  return `${key} ${count}`;
}

/**
 * Stands for a socket that stays in the primary. Its timer keeps the process alive as that would.
 * @param {object | undefined} address
 */
function standInFor(address) {
  const timer = setInterval(() => {}, LONGEST_DELAY);
  return {
    listen: () => 0,
    close: () => clearInterval(timer),
    ref: () => timer.ref(),
    unref: () => timer.unref(),
    localAddress: () => address,
  };
}

/**
 * @param {any} server
 * @param {Place} given
 * @param {import('../net/places').Answer} answer
 */
function askToListen(server, given, answer) {
  const hasFile = given.port < 0 && given.address?.[0] !== '\0';
  const address = hasFile ? require('../modules/path').resolve(`${given.address}`) : given.address;
  const place = { ...given, address };
  const key = keyOf(place);
  link.send({ act: 'listen', key, place }, undefined, (reply, copy) => {
    if (!reply) return;
    if (reply.status < 0) return answer(reply.status);
    const handle = copy ?? standInFor(reply.address);
    const { close } = handle;
    const closeAndTell = () => {
      if (shared.delete(key)) link.send({ act: 'close', key });
      close.call(handle);
    };
    Object.defineProperty(handle, 'close', { value: closeAndTell });
    shared.set(key, { server, handle });
    answer(0, handle);
    if (server.listening) server.once('listening', () => reportListening(server, place));
  });
}

/**
 * @param {any} server
 * @param {Place} place
 */
function reportListening(server, { address, port, fd }) {
  worker.state = 'listening';
  const addressType = fd !== undefined ? null : port < 0 ? -1 : isIP(address) || 4;
  link.send({ act: 'listening', addressType, address, port: server.address()?.port ?? port, fd });
}

/** @type {import('./link').Receiver} */
function takeConnection(request, connection) {
  const { server, handle } = shared.get(request.key) ?? {};
  const isFull = server?._connections >= (server?.maxConnections ?? Infinity);
  const isRefused = !server || (isFull && !server.dropMaxConnection);
  link.reply(request, { isRefused });
  if (isRefused) connection.close();
  else handle.onconnection(0, connection);
}

/** @param {() => void} callback once their connections have ended too */
function closeServers(callback) {
  worker.exitedAfterDisconnect = true;
  let left = shared.size + 1;
  const closed = () => --left === 0 && callback();
  for (const { server } of [...shared.values()]) server.close(closed);
  closed();
}

function hangUp() {
  if (worker.isConnected()) worker.process.disconnect();
}

/** Tells the primary first, so that it sets `exitedAfterDisconnect`. */
function leave() {
  link.send({ act: 'leaving' }, undefined, hangUp);
}

Object.assign(Worker.prototype, {
  disconnect() {
    if (worker.state === 'disconnecting' || worker.state === 'destroying') return worker;
    worker.state = 'disconnecting';
    closeServers(leave);
    return worker;
  },

  destroy() {
    if (worker.state === 'destroying') return;
    worker.exitedAfterDisconnect = true;
    if (!worker.isConnected()) worker.process.exit(0);
    worker.state = 'destroying';
    worker.process.once('disconnect', () => worker.process.exit(0));
    leave();
  },
});

/** @param {any} process which has its channel, and the primary's NODE_UNIQUE_ID */
function joinCluster(process) {
  worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: 'online' });
  delete process.env.NODE_UNIQUE_ID;
  link = new Link(process, { connection: takeConnection, disconnect: () => closeServers(hangUp) });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  sharing.askToListen = askToListen;
  link.send({ act: 'online' });
  const facts = { isWorker: true, isMaster: false, isPrimary: false, worker, Worker };
  return Object.assign(new EventEmitter(), facts);
}

module.exports = { joinCluster };
