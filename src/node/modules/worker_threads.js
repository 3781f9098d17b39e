'use strict';

const { isMainThread } = require('../../agent/agent_binding');
const { codedError, missingFunctions } = require('../../agent/errors');
const marks = require('../../web/messaging/marks_binding');
const { isPort } = require('../../web/messaging/messaging_binding');
const { threadId } = require('../../web/threads/thread_binding');
const { MessageChannel, MessagePort } = require('../worker/message_port');
const { inherited, environmentData } = require('../worker/inherited');
const { SHARE_ENV } = require('../worker/options');
const { Worker } = require('../worker/worker');
const { isClosing, receiveMessage } = require('../worker/worker_binding');
const { withLazy } = require('../util/lazy');

const loadBroadcasts = () => require('../../web/messaging/broadcast_channel');

function notAPort() {
  const message = 'The "port" argument must be a MessagePort instance';
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {unknown} source */
function receiveMessageOnPort(source) {
  if (isPort(source)) return receiveMessage(source);
  const { BroadcastChannel, portOf } = loadBroadcasts();
  const port = source instanceof BroadcastChannel ? portOf(source) : undefined;
  if (!isPort(port)) throw notAPort();
  return receiveMessage(port);
}

/** @type {(port: unknown, context: any) => object} */
function moveMessagePortToContext(port, context) {
  if (!isPort(port)) throw notAPort();
  if (isClosing(port)) {
    throw codedError(Error, 'ERR_CLOSED_MESSAGE_PORT', 'Cannot send data on closed MessagePort');
  }
  const { isContext, realmOf } = require('../vm/contexts');
  if (typeof context !== 'object' || context === null || !isContext(context))
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Invalid context argument');
  const { structuredClone } = require('../../web/messaging/structured_clone');
  const moved = structuredClone(port, { transfer: [port] });
  return realmOf(context).load('node/worker/context_port').adopt(moved);
}

/** @type {(key: unknown, value: unknown) => void} */
function setEnvironmentData(key, value) {
  if (value === undefined) environmentData.delete(key);
  else environmentData.set(key, value);
}

/** @param {unknown} key */
function getEnvironmentData(key) {
  return environmentData.get(key);
}

module.exports = {
  isMainThread,
  isInternalThread: false,
  threadId,
  threadName: inherited?.name ?? '',
  parentPort: inherited?.parentPort ?? null,
  workerData: inherited ? inherited.workerData : null,
  resourceLimits: inherited?.resourceLimits ?? {},
  SHARE_ENV,
  Worker,
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
  getEnvironmentData,
  markAsUntransferable: marks.markAsUntransferable,
  markAsUncloneable: marks.markAsUncloneable,
  isMarkedAsUntransferable: marks.isMarkedAsUntransferable,
  moveMessagePortToContext,
  locks: missingFunctions('worker_threads.locks', ['query', 'request']),
};

withLazy(module.exports, {
  BroadcastChannel: () => loadBroadcasts().BroadcastChannel,
  postMessageToThread: () => require('../worker/requests').postMessageToThread,
});
