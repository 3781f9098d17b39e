'use strict';
// What the process has used: memory, processor time and more.
const binding = require('./usage_binding');

/** Buffers live in the engine's heap, so they count as part of that too. */
function memoryUsage() {
  const heapUsed = binding.heapBytes();
  const rss = binding.residentBytes();
  const arrayBuffers = binding.bufferBytes();
  return { rss, heapTotal: heapUsed, heapUsed, external: arrayBuffers, arrayBuffers };
}

/**
 * @param {NodeJS.CpuUsage} usage
 * @param {NodeJS.CpuUsage} [since]
 */
function subtract(usage, since) {
  if (!since) return usage;
  const { validateNumber, validateObject } = require('../../agent/validate');
  validateObject(since, 'prevValue');
  for (const key of /** @type {const} */ (['user', 'system'])) {
    const [name, value] = [`prevValue.${key}`, since[key]];
    validateNumber(value, name);
    if (!(value >= 0 && value <= Number.MAX_SAFE_INTEGER))
      throw require('../../agent/errors').invalidArgValue(name, value, undefined, RangeError);
    usage[key] -= value;
  }
  return usage;
}

/** @param {NodeJS.CpuUsage} [since] */
function cpuUsage(since) {
  return subtract({ user: binding.userTime(), system: binding.systemTime() }, since);
}

/** @param {NodeJS.CpuUsage} [since] */
function threadCpuUsage(since) {
  return subtract({ user: binding.threadUserTime(), system: binding.threadSystemTime() }, since);
}

/** The fields that are always 0 are those that Linux does not count. */
function resourceUsage() {
  return {
    userCPUTime: binding.userTime(),
    systemCPUTime: binding.systemTime(),
    maxRSS: binding.peakResidentKilobytes(),
    sharedMemorySize: 0,
    unsharedDataSize: 0,
    unsharedStackSize: 0,
    minorPageFault: binding.minorFaults(),
    majorPageFault: binding.majorFaults(),
    swappedOut: 0,
    fsRead: binding.blocksRead(),
    fsWrite: binding.blocksWritten(),
    ipcSent: 0,
    ipcReceived: 0,
    signalsCount: 0,
    voluntaryContextSwitches: binding.voluntarySwitches(),
    involuntaryContextSwitches: binding.forcedSwitches(),
  };
}

module.exports = {
  availableMemory: binding.availableMemory,
  constrainedMemory: binding.constrainedMemory,
  cpuUsage,
  memoryUsage,
  residentBytes: binding.residentBytes,
  resourceUsage,
  threadCpuUsage,
};
