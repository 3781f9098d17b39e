'use strict';
// SHARE_ENV. Each thread keeps its own variables, and broadcasts every change to the others, which
// catch up before they read. Changes are numbered, so that the latest wins on all threads.

const { openBroadcast } = require('../../web/messaging/messaging_binding');
const { threadId } = require('../../web/threads/thread_binding');
const { store } = require('../process/env');
const { receiveMessage } = require('./worker_binding');

/**
 * @typedef {object} Membership One thread's place among those that share their variables.
 * @property {string} group
 * @property {import('./message_port').Port} port
 * @property {BigInt64Array} counter of all their changes
 * @property {Map<string, bigint>} numbers of the last change to each variable
 */

/** @type {Membership | undefined} */
let own;

/** @param {string} group */
const portOf = (group) => /** @type {Membership['port']} */ (openBroadcast(group));

/** @param {Membership} membership */
function join(membership) {
  const { port, counter, numbers } = (own = membership);
  /** @param {[string, string | undefined, bigint]} change */
  const apply = ([name, value, number]) => {
    if (number < (numbers.get(name) ?? 0n)) return;
    numbers.set(name, number);
    store.put(name, value);
  };
  port.on('message', apply).unref();

  store.onChange = (name, value) => {
    const number = Atomics.add(counter, 0, 1n);
    numbers.set(name, number);
    port.postMessage([name, value, number]);
  };
  for (const trap of /** @type {const} */ (['get', 'getOwnPropertyDescriptor', 'has', 'ownKeys'])) {
    store.handler[trap] = (/** @type {unknown[]} */ ...args) => {
      for (let next; (next = receiveMessage(port));) apply(/** @type {any} */ (next.message));
      return Reflect.apply(Reflect[trap], undefined, args);
    };
  }
  return membership;
}

/**
 * For a new worker. Its copy of the variables must be taken afterwards.
 * @returns {Membership}
 */
function invite() {
  require('../modules/process'); // which joins, in a worker that shares its parent's
  const group = own?.group ?? `the environment of thread ${threadId}`;
  const { counter, numbers } =
    own ??
    join({
      group,
      port: portOf(group),
      counter: new BigInt64Array(new SharedArrayBuffer(8)),
      numbers: new Map(),
    });
  return { group, port: portOf(group), counter, numbers };
}

module.exports = { invite, join };
