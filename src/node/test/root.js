'use strict';
// The suite around a file's tests, and what ties it to the process.

const process = require('../modules/process');
const options = require('../process/options');
const { clearTimeout, nextTick, setImmediate, setTimeout } = require('../timers/timers_binding');
const { hasTimers } = require('./test_binding');
const { runnerError } = require('./failure');
const { reportSummary } = require('./reporter');
const { Test } = require('./runner');
const { currentStep } = require('./step');
const { watching } = require('./watching');

const RECHECK_MS = 1000;

const root = new Test(undefined, { name: '<root>', body() {} }, true);
root.state = 'running';
root.runsOnlyMarked = options.has('--test-only');

let isListening = false;
let hasBegun = false;
let isBusy = false;
/** @type {NodeJS.Timeout | undefined} */
let keepAlive;

/** An error fails the test or hook that it comes from; if that is over, the file. */
function onUncaught(/** @type {unknown} */ error) {
  const step = currentStep();
  const interrupt = step?.interrupt ?? step?.test.step.interrupt;
  if (interrupt) interrupt(error);
  else root.fail(error);
}

/** A test may wait for an unreferenced timer. With no timer left, it can never end. */
function onLoopEmpty() {
  const error = runnerError(
    'Promise resolution is still pending but the event loop has resolved',
    'cancelledByParent',
  );
  if (!isBusy) root.runAfterHooks().then(() => isBusy || reportSummary(root, false));
  else if (hasTimers()) keepAlive = setTimeout(() => {}, RECHECK_MS);
  // The immediate keeps the loop alive for the tests after the interrupted one.
  else if (root.interruptInnermost(error)) setImmediate(() => {});
  else root.fail(error);
}

function onExit() {
  if (watching.watcher) watching.watcher.end(root);
  else reportSummary(root, true);
  if (root.outcome === 'fail') process.exitCode = 1;
}

async function exitAfterReport() {
  await reportSummary(root, false);
  process.exit();
}

function onAllEnded() {
  isBusy = false;
  clearTimeout(keepAlive);
  // A file that awaits each test declares the next one in a job, and so before this tick.
  nextTick(async () => {
    if (!isBusy) await root.runAfterHooks();
    if (!isBusy) watching.watcher?.idle();
    if (!isBusy && options.has('--test-force-exit')) exitAfterReport();
  });
}

/** The first test waits until the suites that are known have declared theirs. */
async function runAll() {
  isBusy = true;
  if (!hasBegun) for (const child of root.children) await child.built;
  hasBegun = true;
  root.runChildren(onAllEnded);
}

/** The test or suite that a declaration belongs to, if it is made now. */
function currentTest() {
  if (!isListening) {
    isListening = true;
    process.on('uncaughtException', onUncaught).on('beforeExit', onLoopEmpty).on('exit', onExit);
  }
  return currentStep()?.test ?? root;
}

/**
 * @param {Test} parent
 * @param {import('./options').Declaration} declared
 * @param {boolean} isSuite
 */
function declare(parent, declared, isSuite) {
  const child = parent.declare(declared, isSuite);
  if (!isBusy) runAll();
  // A suite's children wait for its body, which must not wait for them in turn.
  return parent.isSuite && parent !== root ? Promise.resolve() : child.ended.promise;
}

module.exports = { currentTest, declare };
