'use strict';
// What one thread asks of another, over the control channels between parents and workers. A request
// is handed from thread to thread until it reaches its own, and brings a port for the answer.

const { codedError } = require('../../agent/errors');
const { nextThreadTowards, threadId } = require('../../web/threads/thread_binding');
const { openChannel } = require('./message_port');
const state = require('./inherited');

/** @import { Port } from './message_port' */

/**
 * @typedef {object} Request
 * @property {keyof typeof ANSWERS} topic
 * @property {number} to
 * @property {number} from
 * @property {unknown} value
 * @property {any[]} transfer
 * @property {Port} reply
 */

const ANSWERS = {
  cpuUsage: () => require('../process/usage').threadCpuUsage(),
  heapStatistics: () => require('../v8/heap').getHeapStatistics(),
  /** @param {Request} request */
  message({ value, from }) {
    try {
      return require('../modules/process').emit('workerMessage', value, from) ? 'heard' : undefined;
    } catch {
      return 'threw';
    }
  },
};

/** @param {Request} request */
function handle(request) {
  const { topic, to, transfer, reply } = request;
  if (to === threadId) {
    reply.postMessage(ANSWERS[topic](request));
  } else {
    const next = nextThreadTowards(to);
    const control = state.workerControls.get(next) ?? state.inherited?.control;
    if (next >= 0 && control)
      return control.postMessage(['request', request], [reply, ...transfer]);
  }
  reply.close();
}

/**
 * The answer is `undefined` if the thread is gone.
 * @param {Request['topic']} topic
 * @param {number} to
 * @param {{value?: unknown, transfer?: any[]}} [content]
 */
function ask(topic, to, { value, transfer = [] } = {}) {
  const [port, reply] = openChannel();
  handle({ topic, to, from: threadId, value, transfer, reply });
  /** @type {Promise<any>} */
  const answer = new Promise((resolve) => {
    port.once('message', resolve).once('close', () => resolve(undefined));
  });
  return { answer, abandon: () => port.close() };
}

/**
 * @param {number} to
 * @param {unknown} [value]
 * @param {any} [transfer]
 * @param {number} [timeout]
 */
async function postMessageToThread(to, value, transfer, timeout) {
  if (typeof transfer === 'number' && timeout === undefined) [transfer, timeout] = [[], transfer];
  if (timeout !== undefined) require('../../agent/validate').validateNumber(timeout, 'timeout', 0);
  /** @type {(code: string, message: string) => Error} */
  const failure = (code, message) => codedError(Error, `ERR_WORKER_MESSAGING_${code}`, message);
  if (to === threadId) throw failure('SAME_THREAD', 'Cannot sent a message to the same thread');

  const { clearTimeout, setTimeout } = require('../timers/timers_binding');
  const { answer, abandon } = ask('message', to, { value, transfer: [...(transfer ?? [])] });
  let isLate = false;
  const giveUp = () => {
    isLate = true;
    abandon();
  };
  const timer = Number.isFinite(timeout) ? setTimeout(giveUp, timeout) : undefined;
  const outcome = await answer;
  clearTimeout(timer);
  if (outcome === 'heard') return;
  if (outcome === 'threw')
    throw failure('ERRORED', 'The destination thread threw an error while processing the message');
  if (isLate) throw failure('TIMEOUT', 'Sending a message to another thread timed out');
  throw failure(
    'FAILED',
    'Cannot find the destination thread or listener for the workerMessage event',
  );
}

module.exports = { ask, handle, postMessageToThread };
