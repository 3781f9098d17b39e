'use strict';
// What a parent can learn of a running worker.

const { codedError, missingApi } = require('../../agent/errors');
const { validateNumber, validateObject } = require('../../agent/validate');
const { ask } = require('./requests');

/** @import { Worker } from './worker' */

function notRunning() {
  return codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');
}

/**
 * @param {Worker} worker
 * @param {'cpuUsage' | 'heapStatistics'} topic
 */
async function report(worker, topic) {
  const answer = worker.threadId >= 0 && (await ask(topic, worker.threadId).answer);
  if (!answer) throw notRunning();
  return answer;
}

/**
 * @param {Worker} worker
 * @param {NodeJS.CpuUsage} [since]
 */
function cpuUsage(worker, since) {
  if (since) {
    validateObject(since, 'prev');
    validateNumber(since.user, 'prev.user', 0, Number.MAX_SAFE_INTEGER);
    validateNumber(since.system, 'prev.system', 0, Number.MAX_SAFE_INTEGER);
  }
  return report(worker, 'cpuUsage').then(({ user, system }) => ({
    user: user - (since ? since.user : 0),
    system: system - (since ? since.system : 0),
  }));
}

/**
 * @param {Worker} worker
 * @param {string} method one that looks into V8 itself
 */
async function refuseProfile(worker, method) {
  throw worker.threadId < 0 ? notRunning() : missingApi(`worker.${method}`);
}

module.exports = { cpuUsage, refuseProfile, report };
