'use strict';
// What Node adds to the web's MessagePort and BroadcastChannel.

const { isObject, itemsOf } = require('../../web/messaging/arguments');

/** @param {string} name */
function notIterable(name) {
  const message = `Optional ${name} argument must be an iterable`;
  return require('../../agent/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {unknown} options a transfer list, or an object that may have one */
function transferOfPost(options) {
  if (!isObject(options)) throw notIterable('transferList');
  const list = itemsOf(options);
  if (list) return list;
  const { transfer = [] } = options;
  const items = itemsOf(transfer);
  if (!items) throw notIterable('options.transfer');
  return items;
}

function warnOfLostChannel() {
  require('../modules/process').emitWarning(
    'The target port was posted to itself, and the communication channel was lost',
  );
}

/** @param {any} channel */
const portOf = (channel) => require('../../web/messaging/broadcast_channel').portOf(channel);

/** @type {ThisType<{name: string}> & object} */
const broadcastMembers = {
  ref() {
    portOf(this)?.ref?.();
    return this;
  },

  unref() {
    portOf(this)?.unref?.();
    return this;
  },

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const active = portOf(this) !== undefined;
    const state = { name: this.name, active };
    return depth < 0 ? 'BroadcastChannel' : `BroadcastChannel ${inspect(state, options)}`;
  },
};

module.exports = { transferOfPost, warnOfLostChannel, broadcastMembers };
