'use strict';
// The suite around all the tests of a run, which starts them and knows when they have ended.

const { clearTimeout, nextTick, setImmediate, setTimeout } = require('../timers/timers_binding');
const { hasTimers } = require('./test_binding');
const { runnerError } = require('./failure');
const { Reporter } = require('./reporter');
const { Test } = require('./runner');

const RECHECK_MS = 1000;

/**
 * @typedef {object} Settings
 * @property {import('./selection').Selection} selection
 * @property {boolean} only
 * @property {import('./options').Limits} limits of each test that has none of its own
 * @property {import('./reporter').Report} [report]
 * @property {import('./watching').Watcher} [watcher] in place of a report
 * @property {() => unknown} onIdle when all that is declared has ended, the `after` hooks too
 */

class Root extends Test {
  /** @type {Test['state']} */
  state = 'running';
  testCount = 0;
  /** Whether the work that the tests wait for is the loading of their own files. */
  isLoadingFiles = false;
  #hasBegun = false;
  #isRunning = false;
  /** @type {Promise<unknown>} */
  #preparation = Promise.resolve();
  #preparing = 0;
  #onIdle;
  /** @type {(() => unknown) | undefined} */
  #tearDown;
  /** @type {NodeJS.Timeout | undefined} */
  #keepAlive;

  /** @param {Settings} settings */
  constructor({ selection, only, limits, report, watcher, onIdle }) {
    super(undefined, { name: '<root>', body() {} }, true);
    this.runsOnlyMarked = only;
    this.selection = selection;
    this.usualLimits = limits;
    this.reporter = report && new Reporter(report);
    this.watcher = watcher;
    this.#onIdle = onIdle;
  }

  get #isBusy() {
    return this.#isRunning || this.#preparing > 0;
  }

  /**
   * @param {Test} parent this, or one within it
   * @param {import('./options').Declaration} declared
   * @param {boolean} isSuite
   */
  add(parent, declared, isSuite) {
    const child = parent.declare(declared, isSuite);
    if (this.#hasBegun || this.#preparing === 0) this.#runAll();
    // Loading takes a turn of the loop only if a file awaits something, which may be this test.
    else if (this.isLoadingFiles && parent === this)
      setImmediate(() => this.#hasBegun || this.#runAll());
    // A suite's children wait for its body, which must not wait for them in turn.
    return parent.isSuite && parent !== this ? Promise.resolve() : child.ended.promise;
  }

  /**
   * The first test waits for `work`, which follows any that was given before. If it fails, so do
   * all tests.
   * @param {() => Promise<unknown>} work
   */
  prepare(work) {
    this.#preparing++;
    this.#preparation = this.#preparation.then(work);
    this.#preparation
      .catch((error) => this.refuseTests(error))
      .then(() => {
        if (--this.#preparing === 0) this.#runAll();
      });
  }

  /** @type {(path: string, cwd: string) => void} */
  useGlobalSetup(path, cwd) {
    this.prepare(async () => (this.#tearDown = await require('./global_setup').setUp(path, cwd)));
  }

  /** A test may wait for an unreferenced timer. With no timer left, it can never end. */
  onLoopEmpty() {
    const error = runnerError(
      'Promise resolution is still pending but the event loop has resolved',
      'cancelledByParent',
    );
    if (!this.#isBusy) {
      this.runAfterHooks().then(() => this.#isBusy || this.#finishWithinLoop());
    } else if (hasTimers()) {
      this.#keepAlive = setTimeout(() => {}, RECHECK_MS);
    } else if (this.interruptInnermost(error)) {
      setImmediate(() => {}); // It keeps the loop alive for the tests after the interrupted one.
    } else {
      this.fail(error);
      this.#finishWithinLoop();
    }
  }

  #finishWithinLoop() {
    if (this.reporter?.report.needsLoop) this.reporter.finish(this);
  }

  /** The first test waits until the suites that are known have declared theirs. */
  async #runAll() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    if (!this.#hasBegun) for (const child of this.children) await child.built;
    this.#hasBegun = true;
    this.runChildren(() => this.#onAllEnded());
  }

  #onAllEnded() {
    this.#isRunning = false;
    clearTimeout(this.#keepAlive);
    // A file that awaits each test declares the next one in a job, and so before this tick.
    nextTick(async () => {
      if (!this.#isBusy) await this.runAfterHooks();
      if (!this.#isBusy && this.#tearDown) await this.#runTearDown(this.#tearDown);
      if (!this.#isBusy) this.#onIdle();
    });
  }

  /** @param {() => unknown} tearDown */
  async #runTearDown(tearDown) {
    this.#tearDown = undefined;
    try {
      await tearDown();
    } catch (error) {
      this.fail(error);
    }
  }
}

module.exports = { Root };
