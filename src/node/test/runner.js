'use strict';
// The tree of suites and tests, and the order in which they and their hooks run.

const { AbortController } = require('../../web/events/events_binding');
const { valuesOf } = require('../process/options');
const { runnerError } = require('./failure');
const { validateLimits } = require('./options');
const { Plan } = require('./plan');
const { reportProgress, reportStep } = require('./reporter');
const { isLeftOut, noteOnly } = require('./selection');
const { Step } = require('./step');
const { watching } = require('./watching');

/** @import { Body, Declaration, Limits } from './options' */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookName */

/** As on Node. Real tests make their last assertions within these promise jobs. */
const JOBS_BEFORE_PLAN_CHECK = 4;

const USUAL_TIMEOUT = Number(valuesOf('--test-timeout').at(-1)) || undefined;

/** @param {unknown} mark the value of `skip` or `todo`, which may be a reason */
const isMarked = (mark) => mark !== undefined && mark !== false;

class Test {
  /** @type {'waiting' | 'running' | 'ended' | 'left out'} */
  state = 'waiting';
  /** @type {Test[]} */
  children = [];
  /** @type {string[]} */
  notes = [];
  /** @type {{ error: unknown } | undefined} */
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
    /** @type {Test} */
    this.root = parent?.root ?? this;
    this.declared = declared;
    this.name = name;
    this.isSuite = isSuite;
    this.skip = declared.skip;
    /** @type {unknown} */
    this.todo = isMarked(declared.todo) ? declared.todo : parent?.isTodo;
    /** @type {any} */
    this.expectFailure = declared.expectFailure || parent?.expectFailure;
    /** @type {string[]} its name, after those of the tests around it */
    this.path = parent ? [...parent.path, name] : [];
    /** @type {number} */
    this.concurrency =
      concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency) || 1;
    /** @type {Step} */
    this.step = new Step(this, body, {
      signal,
      timeout: timeout ?? (isSuite ? undefined : (parent?.step.limits.timeout ?? USUAL_TIMEOUT)),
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

  /** @param {unknown} error */
  fail(error) {
    this.failure ??= { error };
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
        throw new Error('test could not be started because its parent finished');
      };
      return this.root.declare({ name: declared.name, body }, false);
    }
    const child = new Test(this, declared, isSuite);
    this.children.push(child);
    reportStep('enqueue', child);
    if (declared.only) noteOnly(child);
    if (isSuite && !isMarked(child.skip)) {
      child.built = child.step.call(child.context).catch((error) => child.fail(error));
    }
    if (!this.isSuite) reportProgress(this.root);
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
    this.#hooks[name].push(hook);
    if (name !== 'before' || this.state !== 'running') return;
    this.#prepared = Promise.all([this.#prepared, hook.run(this.context)]);
    this.#prepared.catch((error) => this.fail(error));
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
    await this.#runHooks(hooks).catch((error) => this.fail(error));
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

  /** @param {Step[]} hooks */
  async #runHooks(hooks) {
    for (const hook of hooks) await hook.run(this.context);
  }

  async #run() {
    if (this.built) await this.built;
    if (isLeftOut(this)) return this.#end('left out');
    this.state = 'running';
    reportStep('dequeue', this);
    if (isMarked(this.skip)) return this.#end('ended');
    const parent = /** @type {Test} */ (this.parent);
    const eachHooks = (/** @type {'beforeEach' | 'afterEach'} */ name) =>
      this.isSuite ? [] : parent.#hooksAround(name);
    try {
      if (parent.#prepared) await parent.#prepared;
      if (!this.isSuite && !this.isOver) watching.watcher?.begin(this);
      const before = eachHooks('beforeEach');
      if (before.length > 0) await this.#runHooks(before);
      await (this.isSuite ? this.#runSuite() : this.#runTest());
      this.hasPassedBody = true;
    } catch (error) {
      this.fail(error);
    }
    await this.#runHooks(eachHooks('afterEach')).catch((error) => this.fail(error));
    await this.runAfterHooks();
    this.#end('ended');
  }

  async #runSuite() {
    reportProgress(this.root);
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
    if (!this.expectFailure) return run;
    const expected = this.expectFailure;
    const isWrapped = typeof expected === 'object' && ('match' in expected || 'label' in expected);
    const match = isWrapped ? expected.match : Object(expected) === expected ? expected : undefined;
    return run.then(
      () => Promise.reject(new Error('test was expected to fail but passed')),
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
      watching.watcher?.end(this);
      reportStep('complete', this);
    }
    if (!this.parent?.isOver) reportProgress(this.root);
  }
}

module.exports = { Test };
