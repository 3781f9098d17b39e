'use strict';
// The tree of suites and tests. They run one at a time, in the order they were declared.

const { AbortController } = require('../../web/events/events_binding');
const { clearTimeout, setTimeout } = require('../modules/timers');
const { reportEnd, reportStart } = require('./reporter');

/** @typedef {(context: any, done?: (error?: unknown) => void) => unknown} Body */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookName */
/** @typedef {{ skip?: unknown, todo?: unknown, timeout?: number, plan?: number }} Options */

/** @type {Test[]} outermost first */
const running = [];

class Test {
  /** @type {Record<HookName, Body[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  notes = [];
  /** @type {{ error: unknown } | undefined} */
  failure;
  hasFailedChild = false;
  checks = 0;
  ended = new AbortController();
  /** @type {((error: unknown) => void) | undefined} ends the step that is being awaited */
  interrupt;
  /** @type {Promise<unknown>} settles when the children declared so far have run */
  #children;
  #hasBegunChildren = false;
  #openGate = () => {};
  /** @type {unknown} */
  #context;

  /**
   * @param {Test | undefined} parent
   * @param {string} name
   * @param {Options} options
   * @param {boolean} isSuite
   */
  constructor(parent, name, options, isSuite) {
    this.parent = parent;
    this.name = name;
    /** @type {Options} */
    this.options = { timeout: parent?.options.timeout, todo: parent?.options.todo, ...options };
    this.isSuite = isSuite;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : -1;
    this.#children = new Promise((resolve) => (this.#openGate = () => resolve(undefined)));
    if (!parent) this.#openGate();
  }

  get context() {
    return (this.#context ??= new (require('./context').TestContext)(this));
  }

  get outcome() {
    if (this.options.skip && !this.failure) return 'skipped';
    if (this.options.todo) return 'todo';
    return this.failure || this.hasFailedChild ? 'fail' : 'pass';
  }

  /**
   * Has `child` run after the children before it.
   * @param {Test} child
   * @param {Body} body
   */
  add(child, body) {
    this.checks++;
    this.#children = this.#children.then(async () => {
      await this.#beginChildren();
      await child.#run(body);
      if (child.outcome === 'fail') this.hasFailedChild = true;
    });
    return this.#children;
  }

  /** Waits for the children, and then runs the `after` hooks. */
  async close() {
    this.#openGate();
    for (let awaited; awaited !== this.#children;) await (awaited = this.#children);
    await this.#steps(this.hooks.after.splice(0));
  }

  async #beginChildren() {
    if (!this.#hasBegunChildren && this.parent) reportStart(this);
    this.#hasBegunChildren = true;
    await this.#steps(this.hooks.before.splice(0));
  }

  /** @returns {Test[]} outermost first */
  #ancestors() {
    return this.parent ? [...this.parent.#ancestors(), this.parent] : [];
  }

  /** @param {Body} body */
  async #run(body) {
    const around = this.isSuite ? [] : this.#ancestors();
    this.failure ??= this.parent?.failure && { error: new Error('Its parent has failed') };
    if (!this.options.skip && !this.failure) {
      await this.#steps(around.flatMap(({ hooks }) => hooks.beforeEach));
      if (!this.isSuite) this.#openGate();
      if (!this.failure) await this.#steps([body]);
      await this.close();
      this.#checkPlan();
      await this.#steps(around.reverse().flatMap(({ hooks }) => hooks.afterEach));
    }
    this.ended.abort();
    reportEnd(this);
  }

  #checkPlan() {
    const { plan = this.checks } = this.options;
    if (plan === this.checks) return;
    const error = new Error(`plan expected ${plan} assertions but received ${this.checks}`);
    this.failure ??= { error };
  }

  /** @param {Body[]} bodies */
  async #steps(bodies) {
    const { timeout = Infinity } = this.options;
    const outerInterrupt = this.interrupt;
    for (const body of bodies) {
      const expire = () => this.interrupt?.(new Error(`test timed out after ${timeout}ms`));
      const timer = timeout < Infinity ? setTimeout(expire, timeout).unref() : undefined;
      running.push(this);
      try {
        await this.#call(body);
      } catch (error) {
        this.failure ??= { error };
      }
      running.splice(running.lastIndexOf(this), 1);
      clearTimeout(timer);
    }
    this.interrupt = outerInterrupt;
  }

  /**
   * A body with a second parameter ends by calling it.
   * @param {Body} body
   */
  #call(body) {
    return new Promise((resolve, reject) => {
      const { context } = this;
      this.interrupt = reject;
      if (body.length < 2) {
        Promise.resolve(body.call(context, context)).then(resolve, reject);
      } else {
        body.call(context, context, (error) => (error ? reject(error) : resolve(undefined)));
      }
    });
  }
}

/**
 * Fails the innermost test that is running, and tells whether there was one.
 * @param {unknown} error
 */
function interruptRunning(error) {
  running.at(-1)?.interrupt?.(error);
  return running.length > 0;
}

/**
 * Each of a name, options and a body may be left out.
 * @param {any[]} given
 * @returns {{ name: string, options: Options, body: Body }}
 */
function readDeclaration(given) {
  const body = given.find((each) => typeof each === 'function');
  const name = given.find((each) => typeof each === 'string') ?? (body?.name || '<anonymous>');
  const options = given.find((each) => typeof each === 'object') ?? {};
  return { name, options, body: body ?? (() => {}) };
}

module.exports = { Test, interruptRunning, readDeclaration };
