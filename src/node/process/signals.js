'use strict';
// Signals by name: listeners on `process`, and process.kill().

const { codedError, invalidArgType, plainly } = require('../../agent/errors');
const process = require('../modules/process');
const { watch } = require('./signals_binding');
const { errnoException } = require('../system_error');

/** @type {Map<string, import('./signals_binding').SignalHandle>} */
const watchers = new Map();

/** @returns {Record<string, number>} */
function signalNumbers() {
  return require('../modules/os').constants.signals;
}

/** @param {unknown} name */
function isSignal(name) {
  return typeof name === 'string' && name.startsWith('SIG') && name in signalNumbers();
}

/** @param {number} number */
function signalName(number) {
  return Object.entries(signalNumbers()).find((entry) => entry[1] === number)?.[0] ?? null;
}

/** @param {unknown} signal a name or a number */
function parseSignal(signal) {
  if (typeof signal === 'number' && signalName(signal)) return signal;
  const name = String(signal).toUpperCase();
  if (isSignal(name)) return signalNumbers()[name];
  throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${plainly(signal)}`);
}

/** @param {string} name */
function startListening(name) {
  if (watchers.has(name)) return;
  const number = parseSignal(name);
  const watcher = watch(number);
  if (typeof watcher === 'number') throw errnoException(watcher, 'uv_signal_start');
  watcher.onsignal = () => process.emit(name, name, number);
  watchers.set(name, watcher);
}

/** @param {string} name */
function stopListening(name) {
  watchers.get(name)?.close();
  watchers.delete(name);
}

/**
 * @param {any} pid
 * @param {any} [signal]
 */
function kill(pid, signal) {
  if (pid === null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = Number.isInteger(signal) ? signal : parseSignal(signal || 'SIGTERM');
  const status = process._kill(pid, number); // Test doubles replace it.
  if (status < 0) throw errnoException(status, 'kill');
  return true;
}

module.exports = { isSignal, kill, parseSignal, signalName, startListening, stopListening };
