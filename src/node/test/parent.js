'use strict';
// What a file's process knows of the run that has started it, through its environment.

const { isMainThread } = require('../../agent/agent_binding');
const process = require('../modules/process');

/**
 * @param {number} workerId from 1 up, and distinct among the files that run at once
 * @param {boolean} wantsEvents or else the file prints its own report
 */
function variablesForFile(workerId, wantsEvents) {
  return {
    NODE_TEST_CONTEXT: 'child-v8',
    NODE_TEST_WORKER_ID: `${workerId}`,
    GYRE_TEST_PARENT: `${process.pid}`,
    GYRE_TEST_EVENTS: wantsEvents ? '1' : '',
  };
}

/** The file's own children inherit the variables, so the parent's id must fit. */
function isFileOfRun() {
  const { GYRE_TEST_PARENT } = process.env;
  return Boolean(GYRE_TEST_PARENT) && GYRE_TEST_PARENT === `${process.ppid}`;
}

const parentWantsEvents = () => isMainThread && isFileOfRun() && !!process.env.GYRE_TEST_EVENTS;

module.exports = { isFileOfRun, parentWantsEvents, variablesForFile };
