'use strict';
// The exit code, and the 'exit' event.
const binding = require('./process_binding');

/** @type {number | undefined} */
let exitCode;

function getExitCode() {
  return exitCode;
}

/** @param {unknown} code */
function setExitCode(code) {
  if (code === null || code === undefined) {
    exitCode = undefined;
  } else {
    const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
    const number = isNumeric ? Number(code) : code;
    if (!Number.isInteger(number)) require('../../agent/validate').validateInteger(number, 'code');
    exitCode = /** @type {number} */ (number) | 0;
  }
  binding.setExitCode(exitCode ?? 0);
}

/**
 * Whether the program would notice this event of `process`. Some packages wrap `emit`.
 * @param {string} event
 */
function isHeard(event) {
  const { emit, _events } = /** @type {any} */ (require('../modules/process'));
  return emit !== require('../events/emit_binding').originals.emit || Boolean(_events?.[event]);
}

/** Emits 'exit', unless the process is exiting already. */
function emitExit() {
  const process = require('../modules/process');
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', exitCode ?? 0);
}

function traceExit() {
  const { threadId } = require('../../web/threads/thread_binding');
  const place = `node:${binding.getpid()}${threadId ? `, thread:${threadId}` : ''}`;
  const { stack } = new Error(`Exited the environment with code ${exitCode ?? 0}`);
  const text = `(${place}) ${String(stack).replace('Error', 'WARNING')}\n`;
  require('../../agent/agent_binding').write(2, text);
}

/** @param {unknown} [code] */
function exit(code) {
  if (code !== undefined) setExitCode(code);
  emitExit();
  if (require('./options').has('--trace-exit')) traceExit();
  require('../modules/process').reallyExit(exitCode ?? 0);
}

/** @param {number} [code] */
function reallyExit(code = 0) {
  binding.setExitCode(code);
  binding.stop();
}

module.exports = { getExitCode, setExitCode, isHeard, emitExit, exit, reallyExit };
