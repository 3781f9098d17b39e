'use strict';
// What the process has used: time, memory and CPU.
const { now } = require('../../agent/agent_binding');
const binding = require('./process_binding');

const SECOND = 1_000_000_000n;

/**
 * @param {[number, number]} [since]
 * @returns {[number, number]}
 */
function hrtime(since) {
  let time = binding.nanoseconds();
  if (since !== undefined) {
    require('../../agent/validate').validateArray(since, 'time');
    if (since.length !== 2)
      throw require('../../agent/errors').outOfRange('time', '2', since.length);
    time -= BigInt(since[0]) * SECOND + BigInt(since[1]);
  }
  const nanoseconds = ((time % SECOND) + SECOND) % SECOND;
  return [Number((time - nanoseconds) / SECOND), Number(nanoseconds)];
}
hrtime.bigint = binding.nanoseconds;

function uptime() {
  return now() / 1000;
}

/** Buffers live in the engine's heap, so nothing counts as external. */
function memoryUsage() {
  const heapUsed = binding.heapBytes();
  const rss = binding.residentBytes();
  return { rss, heapTotal: heapUsed, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = binding.residentBytes;

/** @param {{user: number, system: number}} [since] */
function cpuUsage(since = { user: 0, system: 0 }) {
  return { user: binding.userTime() - since.user, system: binding.systemTime() - since.system };
}

const { availableMemory, constrainedMemory } = binding;

module.exports = { hrtime, uptime, memoryUsage, availableMemory, constrainedMemory, cpuUsage };
