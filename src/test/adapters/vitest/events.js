'use strict';
// Tells `gyre test` what Vitest's runner does. A task is a file, a suite or a test.

const process = require('../../../node/modules/process');
const { describedFailure } = require('../common/failure');

/** @import { RunningTest, Tests } from '../../adapter' */

/**
 * @param {any} task
 * @returns {string[]}
 */
function pathOf(task) {
  if (!task || 'filepath' in task) return [];
  return [...pathOf(task.suite), task.name].filter(Boolean);
}

/**
 * The task and all within it.
 * @param {any} task
 * @returns {any[]}
 */
function tasksOf(task) {
  return [task, ...(task.tasks ?? []).flatMap(tasksOf)];
}

/**
 * The runner keeps a copy of what was thrown, as a plain object.
 * @param {any} task
 */
function errorOf({ result }) {
  const { name = 'Error', message = 'The test failed', stack, diff } = result.errors?.[0] ?? {};
  const error = describedFailure(diff ? `${message}\n\n${diff}\n` : message, stack);
  return Object.assign(error, { stack: error.stack.replace('Error', () => name) });
}

/**
 * @param {any} runner
 * @param {string} hook
 * @param {(task: any) => void} listen called after the runner's own
 */
function follow(runner, hook, listen) {
  const own = runner[hook];
  runner[hook] = async (/** @type {unknown} */ task) => {
    await own?.call(runner, task);
    listen(task);
  };
}

/**
 * A test that skips itself gets no further hook: the runner only sets its mode.
 * @param {any} test
 * @param {() => void} listen
 */
function whenSkipped(test, listen) {
  let { mode } = test;
  Object.defineProperty(test, 'mode', {
    get: () => mode,
    set(value) {
      mode = value;
      if (value === 'skip') listen();
    },
  });
}

/**
 * Gives a function for the file's task once it has run, which reports what belongs to no test.
 * @param {Tests} tests
 * @param {any} runner
 */
function reportTo(tests, runner) {
  /** The tests that are wanted, and of which nothing has been reported. */
  const waiting = new Set();
  /** @type {Map<object, RunningTest>} */
  const running = new Map();
  /** The first error that nothing caught while each test was running. @type {Map<object, unknown>} */
  const uncaught = new Map();

  const declared = (/** @type {any} */ test) => tests.declareOnce(test, pathOf(test));

  // Vitest fails the whole run. Its jsdom environment, too, reports by this event.
  process.on('uncaughtException', (/** @type {unknown} */ error) => {
    if (process.listenerCount('uncaughtException') > 1) return;
    if (runner.config.dangerouslyIgnoreUnhandledErrors) return;
    if (running.size === 0) tests.failFile(error);
    for (const test of running.keys()) if (!uncaught.has(test)) uncaught.set(test, error);
  });

  /** @param {any} task */
  function skipAll(task) {
    for (const each of tasksOf(task)) if (waiting.delete(each)) declared(each).skip();
  }

  /** @param {any} test */
  function end(test) {
    const ending = running.get(test);
    running.delete(test);
    if (uncaught.has(test)) ending?.fail(uncaught.get(test));
    else if (test.mode === 'skip') ending?.skip();
    else if (test.result.state === 'pass') ending?.pass();
    else ending?.fail(errorOf(test));
  }

  follow(runner, 'onBeforeRunFiles', ([file]) => {
    const tasks = tasksOf(file).slice(1);
    for (const test of tasks.filter((task) => !task.tasks)) {
      if (declared(test).isWanted) waiting.add(Object.assign(test, { retry: 0 }));
    }
    for (const task of tasks) {
      const isEmpty = task.tasks?.length === 0;
      if (!isEmpty && !tasksOf(task).some((each) => waiting.has(each))) task.mode = 'skip';
    }
  });
  follow(runner, 'onBeforeRunSuite', (suite) => {
    if (suite.mode === 'skip' || suite.mode === 'todo') skipAll(suite);
  });
  follow(runner, 'onBeforeRunTask', (test) => {
    if (test.mode !== 'run' && test.mode !== 'queued') return skipAll(test);
    waiting.delete(test);
    running.set(test, declared(test).begin());
    if (test.result?.state === 'fail') end(test);
    else whenSkipped(test, () => end(test));
  });
  follow(runner, 'onAfterRunTask', end);

  return (/** @type {any} */ file) => {
    for (const task of tasksOf(file)) {
      if (task.tasks && task.result?.errors?.length) tests.failFile(errorOf(task));
    }
    skipAll(file);
  };
}

module.exports = { reportTo };
