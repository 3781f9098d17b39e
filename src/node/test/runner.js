'use strict';
// The tree of suites and tests, and the order in which they and their hooks run.

const { AbortController } = require('../../web/events/events_binding');
const process = require('../modules/process');
const { runnerError } = require('./failure');
const { readExpectation, validateLimits } = require('./options');
const { Plan } = require('./plan');
const { noteOnly } = require('./selection');
const { Step } = require('./step');

/** @import { Body, Declaration, Limits } from './options' */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookName */

/** As on Node. Real tests make their last assertions within these promise jobs. */
const JOBS_BEFORE_PLAN_CHECK = 4;

/** @param {unknown} mark the value of `skip` or `todo`, which may be a reason */
const isMarked = (mark) => mark !== undefined && mark !== false;

class Test {
  /** @type {'waiting' | 'running' | 'ended' | 'left out'} */
  state = 'waiting';
  /** @type {Test[]} */
  children = [];
  /** @type {string[]} */
  notes = [];
  /** @type {{ error: unknown, hookName?: HookName } | undefined} */
  failure;
  /** @type {Plan | undefined} */
  plan;
  /** @type {import('./mock').MockTracker | undefined} */
  mock;
  hasPassedBody = false;
  runsOnlyMarked = false;
  aborter = new AbortController();
  /** @type {PromiseWithResolvers<void>} */
  ended = Promise.withResolvers();
  /** @type {Promise<unknown> | undefined} settles when a suite's body has declared its tests */
  built;
  /** @type {Record<HookName, Step[]>} */
  #hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {Promise<unknown> | undefined} the `before` hooks that have been started */
  #prepared;
  #nextAfterHook = 0;
  #nextChild = 0;
  #awaitedChildren = 0;
  #hasBegunChildren = false;
  #runningChildren = 0;
  /** @type {unknown} */
  #context;

  /**
   * @param {Test | undefined} parent
   * @param {Declaration} declared
   * @param {boolean} isSuite
   */
  constructor(parent, declared, isSuite) {
    const { name, body, signal, concurrency, timeout } = declared;
    this.parent = parent;
    /** @type {import('./root').Root} */
    this.root = parent?.root ?? /** @type {any} */ (this);
    /** @type {number} */
    this.id = parent ? ++this.root.testCount : 0;
    /** @type {string} */
    this.file = parent?.file ?? process.argv[1];
    this.declared = declared;
    this.name = name;
    this.isSuite = isSuite;
    this.skip = declared.skip;
    /** @type {unknown} */
    this.todo = isMarked(declared.todo) ? declared.todo : parent?.isTodo;
    /** @type {import('./options').Expectation | undefined} */
    this.expectation = readExpectation(declared.expectFailure) ?? parent?.expectation;
    const tags = (declared.tags ?? []).map((tag) => tag.toLowerCase());
    /** @type {readonly string[]} */
    this.tags = Object.freeze([...new Set([...(parent?.tags ?? []), ...tags])]);
    /** @type {string[]} its name, after those of the tests around it */
    this.path = parent ? [...parent.path, name] : [];
    /** @type {number} */
    this.concurrency =
      concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency) || 1;
    const usual = isSuite ? undefined : this.root.usualLimits;
    /** @type {Step} */
    this.step = new Step(this, body, {
      signal: signal ?? usual?.signal,
      timeout: timeout ?? (usual && (parent?.step.limits.timeout ?? usual.timeout)),
    });
    if (declared.plan) this.plan = new Plan(declared.plan);
  }

  get context() {
    return (this.#context ??= new (require('./context').TestContext)(this));
  }

  get isTodo() {
    return isMarked(this.todo);
  }

  get isOver() {
    return this.state === 'ended' || this.state === 'left out';
  }

  /** @returns {'pass' | 'fail' | 'skipped' | 'todo'} */
  get outcome() {
    if (isMarked(this.skip) && !this.failure) return 'skipped';
    if (this.isTodo) return 'todo';
    return this.failure || this.children.some(({ outcome }) => outcome === 'fail')
      ? 'fail'
      : 'pass';
  }

  /**
   * @param {unknown} error
   * @param {HookName} [hookName] of the hook that has failed
   */
  fail(error, hookName) {
    this.failure ??= { error, hookName };
  }

  /**
   * It fails, and so does each of its children that has yet to start, as after a `before` hook.
   * @param {unknown} error
   */
  refuseTests(error) {
    this.fail(error);
    this.#prepared = Promise.reject(error);
    this.#prepared.catch(() => {});
  }

  /**
   * A suite's body runs at once, and its tests later.
   * @param {Declaration} declared
   * @param {boolean} isSuite
   * @returns {Test}
   */
  declare(declared, isSuite) {
    if (this.isOver) {
      const body = () => {
        const message = 'test could not be started because its parent finished';
        throw runnerError(message, 'parentAlreadyFinished');
      };
      return this.root.declare({ name: declared.name, body }, false);
    }
    const child = new Test(this, declared, isSuite);
    this.children.push(child);
    this.root.reporter?.report.note?.('enqueue', child);
    if (declared.only) noteOnly(child);
    if (isSuite && !child.skip) {
      child.built = child.step.call(child.context).catch((error) => child.fail(error));
    }
    if (!this.isSuite) this.#report();
    if (!this.isSuite || this.#hasBegunChildren) this.#startChildren();
    return child;
  }

  /**
   * @param {HookName} name
   * @param {Body} body
   * @param {Limits} [limits]
   */
  addHook(name, body, limits) {
    validateLimits({ ...limits });
    const hook = new Step(this, typeof body === 'function' ? body : () => {}, { ...limits });
    hook.hookName = name;
    this.#hooks[name].push(hook);
    if (name !== 'before' || this.state !== 'running') return;
    this.#prepared = Promise.all([this.#prepared, hook.run(this.context)]);
    this.#prepared.catch((error) => this.fail(error));
  }

  #report() {
    this.root.reporter?.advance(this.root);
  }

  /** Starts as many as the concurrency allows. */
  #startChildren() {
    this.#hasBegunChildren = true;
    while (this.#runningChildren < this.concurrency && this.#nextChild < this.children.length) {
      const child = this.children[this.#nextChild++];
      if (child.isOver) continue;
      this.#runningChildren++;
      child.#run().then(() => {
        this.#runningChildren--;
        this.#startChildren();
        child.ended.resolve();
      });
    }
  }

  /**
   * Starts the children, and waits until all have ended, those that are declared meanwhile too.
   * @param {() => void} [onEnded] called before any other child can be declared
   */
  async runChildren(onEnded) {
    this.#startChildren();
    while (this.#awaitedChildren < this.children.length) {
      await this.children[this.#awaitedChildren].ended.promise;
      this.#awaitedChildren++;
    }
    onEnded?.();
  }

  async runAfterHooks() {
    const hooks = this.#hooks.after.slice(this.#nextAfterHook);
    this.#nextAfterHook += hooks.length;
    await this.#runHooks(hooks).catch(() => {});
  }

  /**
   * Ends the innermost steps under way.
   * @param {Error} error
   * @returns {boolean} whether there were any
   */
  interruptInnermost(error) {
    const busy = this.children.filter((child) => child.state === 'running');
    let found = busy.filter((child) => child.interruptInnermost(error)).length > 0;
    for (const step of [...Object.values(this.#hooks).flat(), this.step]) {
      if (found || !step.interrupt) continue;
      step.interrupt(error);
      found = true;
    }
    return found;
  }

  /**
   * @param {'beforeEach' | 'afterEach'} name
   * @returns {Step[]} those that are for its children
   */
  #hooksAround(name) {
    const outer = this.parent ? this.parent.#hooksAround(name) : [];
    const own = this.#hooks[name];
    return name === 'beforeEach' ? [...outer, ...own] : [...own, ...outer];
  }

  /**
   * The first that fails is the last to run, and fails this test.
   * @param {Step[]} hooks
   */
  async #runHooks(hooks) {
    for (const hook of hooks) {
      try {
        await hook.run(this.context);
      } catch (error) {
        this.fail(error, hook.hookName);
        throw error;
      }
    }
  }

  async #run() {
    if (this.built) await this.built;
    if (this.root.selection.leavesOut(this)) return this.#end('left out');
    this.state = 'running';
    this.root.reporter?.report.note?.('dequeue', this);
    // As in Node, a mark such as null or '' shows in the report, but the test runs.
    if (this.skip) return this.#end('ended');
    const parent = /** @type {Test} */ (this.parent);
    const eachHooks = (/** @type {'beforeEach' | 'afterEach'} */ name) =>
      this.isSuite || this.declared.standsForFile ? [] : parent.#hooksAround(name);
    /** @type {HookName | undefined} */
    let hookName = 'before';
    try {
      if (parent.#prepared) await parent.#prepared;
      hookName = undefined;
      if (!this.isSuite && !this.isOver) this.root.watcher?.begin(this);
      const before = eachHooks('beforeEach');
      if (before.length > 0) await this.#runHooks(before);
      await (this.isSuite ? this.#runSuite() : this.#runTest());
      this.hasPassedBody = true;
    } catch (error) {
      this.fail(error, hookName);
    }
    await this.#runHooks(eachHooks('afterEach')).catch(() => {});
    await this.runAfterHooks();
    this.#end('ended');
  }

  async #runSuite() {
    this.#report();
    await this.#runHooks([...this.#hooks.before]);
    if (this.failure) return;
    await this.step.withinLimits(() => this.runChildren());
  }

  #runTest() {
    const run = this.step.withinLimits(async () => {
      await this.step.call(this.context);
      for (let jobs = 1; jobs < JOBS_BEFORE_PLAN_CHECK; jobs++) await undefined;
      if (this.children.length > 0) await this.runChildren();
      await this.plan?.check();
    });
    if (!this.expectation) return run;
    const { match } = this.expectation;
    return run.then(
      () => Promise.reject(runnerError('test was expected to fail but passed', 'expectedFailure')),
      () => /** @type {any} */ (require('../modules/assert')).rejects(run, match),
    );
  }

  /** @param {'ended' | 'left out'} state */
  #end(state) {
    if (this.isOver) return;
    this.state = state;
    for (const child of this.children.filter(({ isOver }) => !isOver)) {
      const error = runnerError(
        'test did not finish before its parent and was cancelled',
        'cancelledByParent',
      );
      if (state === 'ended') child.fail(error);
      child.#end(state);
      child.ended.resolve();
    }
    this.aborter.abort();
    this.mock?.reset();
    if (state === 'ended') {
      this.root.watcher?.end(this);
      this.root.reporter?.report.note?.('complete', this);
    }
    if (!this.parent?.isOver) this.#report();
  }
}

module.exports = { Test };
