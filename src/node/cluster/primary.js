'use strict';
// `cluster` in the primary: it starts copies of the program, and holds the sockets that they share.

const { isVirtual } = require('../../agent/agent_binding');
const { missingApi } = require('../../agent/errors');
const { validateOneOf } = require('../../agent/validate');
const EventEmitter = require('../modules/events');
const process = require('../modules/process');
const { Link } = require('./link');
const { Worker } = require('./worker');

const SCHED_NONE = 1;
const SCHED_RR = 2;

const listeners = () => require('./listeners');

/** @type {WeakMap<object, Link>} */
const links = new WeakMap();
/** @type {(() => void)[]} The callbacks of `disconnect`. */
const whenNoneLeft = [];
let lastId = 0;
/** @type {number | undefined} The policy as it was at the first setup. */
let policy;

/** @param {object} [options] */
function setupPrimary(options) {
  const { argv, execArgv } = process;
  const defaults = { args: argv.slice(2), exec: argv[1], execArgv, silent: false };
  const settings = { ...defaults, ...cluster.settings, ...options };
  if (settings.inspectPort !== undefined) throw missingApi('The inspectPort setting of cluster');
  validateOneOf(policy ?? cluster.schedulingPolicy, 'schedulingPolicy', [SCHED_NONE, SCHED_RR]);
  policy ??= cluster.schedulingPolicy;
  cluster.settings = settings;
  process.nextTick(() => cluster.emit('setup', settings));
}

function reportIfNoneLeft() {
  if (Object.keys(cluster.workers).length > 0) return;
  for (const callback of whenNoneLeft.splice(0)) callback();
}

/** @param {{id: number}} worker */
function forget(worker) {
  delete cluster.workers[worker.id];
  reportIfNoneLeft();
}

/**
 * @param {any} worker
 * @param {string} state
 * @param {string} event
 * @param {unknown[]} args
 */
function announce(worker, state, event, ...args) {
  worker.state = state;
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

/** @param {any} worker */
function linkTo(worker) {
  // In virtual time, a connection from the primary itself would have no descriptor to hand over.
  const isRoundRobin = policy === SCHED_RR && !isVirtual;
  /** @type {Link} */
  const link = new Link(worker.process, {
    online: () => announce(worker, 'online', 'online'),
    listen: (request) =>
      worker.exitedAfterDisconnect || listeners().join(link, request, isRoundRobin),
    listening: ({ addressType, address, port, fd }) =>
      announce(worker, 'listening', 'listening', { addressType, address, port, fd }),
    close: ({ key }) => listeners().leave(link, key),
    leaving(request) {
      worker.exitedAfterDisconnect = true;
      link.reply(request);
    },
  });
  return link;
}

/** @param {object} [env] */
function fork(env) {
  setupPrimary();
  const id = ++lastId;
  const { exec, args, ...options } = cluster.settings;
  options.env = { ...process.env, ...env, NODE_UNIQUE_ID: `${id}` };
  const child = require('../modules/child_process').fork(exec, args, options);
  const worker = new Worker({ id, process: child });
  const link = linkTo(worker);
  links.set(worker, link);
  worker.on('message', (/** @type {unknown[]} */ ...all) =>
    cluster.emit('message', worker, ...all),
  );

  // The worker is forgotten after both 'exit' and 'disconnect', which come in either order.
  child.once('exit', (/** @type {unknown} */ code, /** @type {unknown} */ signal) => {
    if (!worker.isConnected()) {
      listeners().leave(link);
      forget(worker);
    }
    worker.exitedAfterDisconnect ??= false;
    announce(worker, 'dead', 'exit', code, signal);
  });
  child.once('disconnect', () => {
    listeners().leave(link);
    link.end();
    if (worker.isDead()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    announce(worker, 'disconnected', 'disconnect');
  });
  process.nextTick(() => cluster.emit('fork', worker));
  return (cluster.workers[id] = worker);
}

/** @param {() => void} [callback] */
function disconnect(callback) {
  /** @type {any[]} */
  const workers = Object.values(cluster.workers);
  if (workers.length === 0) process.nextTick(reportIfNoneLeft);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback === 'function') whenNoneLeft.push(callback);
}

Object.assign(Worker.prototype, {
  /** @this {any} */
  disconnect() {
    const link = /** @type {Link} */ (links.get(this));
    this.exitedAfterDisconnect = true;
    link.send({ act: 'disconnect' });
    listeners().leave(link);
    forget(this);
    return this;
  },

  /**
   * @this {any}
   * @param {string} [signal]
   */
  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
});

/** @type {any} */
const cluster = Object.assign(new EventEmitter(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});

module.exports = cluster;
