'use strict';
// A worker's first task: completes its global object, and runs its script.

const { runScript } = require('../../../engine/modules/source_binding');
const { reportError, write } = require('../../../agent/agent_binding');
const { listenThrough } = require('../../../web/messaging/messaging_binding');
const { closeThread } = require('../../../web/threads/thread_binding');
const { enterWorker } = require('./worker_scope_binding');
const { scriptText } = require('../../loader/script_text');
const { importScripts } = require('./import_scripts');

/**
 * @typedef {object} Launch
 * @property {string} folder
 * @property {string} url
 * @property {string} [text]
 * @property {string} name
 * @property {string} type
 * @property {import('../../../web/messaging/messaging_binding').Port} port
 * @property {import('../../../web/messaging/messaging_binding').Port} errors
 */

function refuseImport() {
  throw new TypeError(
    "Failed to execute 'importScripts' on 'WorkerGlobalScope': " +
      "Module scripts don't support importScripts().",
  );
}

/**
 * Gives what runs the script. Throws if the script, or a module that it imports, cannot be had.
 * @param {Launch} launch
 */
function load({ url, type, text = scriptText(url) }) {
  if (text === undefined) throw new Error('not found');
  if (type === 'classic') return () => runScript(url, text);
  const module = require('../../loader/modules').loadModuleText(url, text);
  return () => void module.evaluate().catch(reportError);
}

/** @param {Launch} launch */
function start(launch) {
  const { port, errors } = launch;
  enterWorker(launch.folder, launch.url, (...error) => errors.postMessage(error));
  Object.assign(globalThis, {
    name: launch.name,
    /** @param {[message: unknown, transfer?: unknown]} args */
    postMessage: (...args) => port.postMessage(...args),
    close: closeThread,
    importScripts: launch.type === 'classic' ? importScripts : refuseImport,
  });

  let run;
  try {
    run = load(launch);
  } catch (error) {
    write(2, `Failed to load the worker ${launch.url}: ${/** @type {Error} */ (error).message}\n`);
    errors.postMessage(null);
    return closeThread();
  }
  try {
    run();
  } finally {
    // Waiting messages come after the tasks that the script has queued.
    listenThrough(port, /** @type {any} */ (globalThis));
  }
}

module.exports = { start };
