'use strict';
// What a test's body is given.

const { validateFunction, validateObject, validateString } = require('../../agent/validate');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { failureOf } = require('./failure');
const { MockTracker } = require('./mock');
const { readDeclaration, validateDelay } = require('./options');
const { Plan } = require('./plan');

/** @import { Body, Limits } from './options' */

const NOT_ASSERTIONS = ['Assert', 'AssertionError', 'CallTracker', 'strict'];

/** @type {Record<string, Function>} */
const addedAssertions = {
  /** @type {(this: TestContext, value: unknown, options?: object) => void} */
  snapshot(value, options) {
    require('./snapshot').assertSnapshot(this, value, options);
  },
  /** @type {(value: unknown, path: string, options?: object) => void} */
  fileSnapshot(value, path, options) {
    require('./snapshot').assertFileSnapshot(value, path, options);
  },
};

/** @type {(name: string, check: Function) => void} */
function registerAssertion(name, check) {
  validateString(name, 'name');
  validateFunction(check, 'fn');
  addedAssertions[name] = check;
}

class TestContext {
  #test;
  /** @type {Record<string, Function> | undefined} */
  #assert;

  /** @param {import('./runner').Test} test */
  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return this.#test.path.join(' > ') || this.name;
  }

  get filePath() {
    return this.#test.file;
  }

  get workerId() {
    return Number(require('../modules/process').env.NODE_TEST_WORKER_ID) || undefined;
  }

  get signal() {
    return this.#test.aborter.signal;
  }

  get passed() {
    return this.#test.hasPassedBody && !this.#test.failure;
  }

  /** As in Node, the `cause` is what the test threw, or the text of a timeout. */
  get error() {
    return this.#test.failure ? failureOf(this.#test) : null;
  }

  /** gyre runs no test a second time. */
  get attempt() {
    return 0;
  }

  get tags() {
    return this.#test.tags;
  }

  /** `assert`, with each call counted for `plan`. */
  get assert() {
    if (this.#assert) return this.#assert;
    const counted = Object.entries({ ...require('../modules/assert'), ...addedAssertions })
      .filter(([name]) => !NOT_ASSERTIONS.includes(name))
      .map(([name, check]) => [
        name,
        (/** @type {unknown[]} */ ...values) => {
          this.#test.plan?.count();
          return Reflect.apply(/** @type {Function} */ (check), this, values);
        },
      ]);
    return (this.#assert = Object.fromEntries(counted));
  }

  get mock() {
    return (this.#test.mock ??= new MockTracker());
  }

  /** @param {unknown[]} given */
  test(...given) {
    this.#test.plan?.count();
    return this.#test.root.add(this.#test, readDeclaration(given), false);
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.notes.push(message);
  }

  /**
   * Unlike a diagnostic, it is reported at once.
   * @param {string} message
   * @param {unknown} [data]
   */
  log(message, data) {
    validateString(message, 'message');
    this.#test.root.reporter?.report.log(this.#test, message, data);
  }

  /** @type {(count: number, options?: { wait?: boolean | number }) => void} */
  plan(count, options) {
    if (this.#test.plan) throw new Error('cannot set plan more than once');
    this.#test.plan = new Plan(count, options);
  }

  /** @param {unknown} value */
  runOnly(value) {
    this.#test.runsOnlyMarked = Boolean(value);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @type {(hook: Body, limits?: Limits) => void} */
  before(hook, limits) {
    this.#test.addHook('before', hook, limits);
  }

  /** @type {(hook: Body, limits?: Limits) => void} */
  after(hook, limits) {
    this.#test.addHook('after', hook, limits);
  }

  /** @type {(hook: Body, limits?: Limits) => void} */
  beforeEach(hook, limits) {
    this.#test.addHook('beforeEach', hook, limits);
  }

  /** @type {(hook: Body, limits?: Limits) => void} */
  afterEach(hook, limits) {
    this.#test.addHook('afterEach', hook, limits);
  }

  /**
   * Calls `condition` until it does not throw.
   * @param {() => unknown} condition
   * @param {{ interval?: number, timeout?: number }} options
   */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateDelay(interval, 'options.interval');
    validateDelay(timeout, 'options.timeout');
    return new Promise((resolve, reject) => {
      /** @type {ErrorOptions} */
      const latest = {};
      /** @type {NodeJS.Timeout | undefined} */
      let retry;
      let hasExpired = false;
      const limit = setTimeout(() => {
        hasExpired = true;
        clearTimeout(retry);
        reject(new Error('waitFor() timed out', latest));
      }, timeout);
      (async function attempt() {
        try {
          resolve(await condition());
          clearTimeout(limit);
        } catch (error) {
          latest.cause = error;
          if (!hasExpired) retry = setTimeout(attempt, interval);
        }
      })();
    });
  }
}

module.exports = { TestContext, registerAssertion };
