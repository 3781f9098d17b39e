'use strict';
// A worker's first task. As in Node it runs in the poll phase, so the program's first immediate
// comes before its first timer.

const { setZone } = require('../../intl/zone_binding');
const state = require('./inherited');
const { runMain } = require('./worker_binding');

/** @param {any[]} message */
function onControl(message) {
  if (message[0] === 'request') require('./requests').handle(message[1]);
  else require('./process').receiveStdio(message);
}

/** @param {import('./inherited').Inheritance} inherited */
function start(inherited) {
  state.inherited = inherited;
  state.environmentData = inherited.environmentData;
  setZone(inherited.timeZone);
  if (!inherited.tracksDescriptors) require('../fs/descriptors_binding').leaveDescriptorsOpen();

  const { useProcessStream } = require('../../web/console/console_binding');
  useProcessStream(1);
  useProcessStream(2);

  inherited.control.on('message', onControl).unref();
  inherited.control.postMessage(['online']);
  runMain(inherited.path, inherited.text, inherited.hasOptions);
}

/**
 * Node runs the program from a port's listener, whose errors are thrown again from a tick. So the
 * ticks that the program has queued come before its error, and its jobs do not.
 * @param {(...args: unknown[]) => unknown} run
 */
function deferErrors(run) {
  return (/** @type {unknown[]} */ ...args) => {
    try {
      run(...args);
    } catch (error) {
      require('../timers/timers_binding').nextTick(() => {
        throw error;
      });
    }
  };
}

module.exports = { deferErrors, start };
