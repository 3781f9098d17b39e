'use strict';
// What a test's body is given.

const { MockTracker } = require('./mock');
const { Test, readDeclaration } = require('./runner');

/** @import { Body } from './runner' */

class TestContext {
  #test;
  /** @type {MockTracker | undefined} */
  #mock;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get signal() {
    return this.#test.ended.signal;
  }

  /** `assert`, with each call counted for `plan`. */
  get assert() {
    const counted = Object.entries(require('../modules/assert')).map(([name, check]) => [
      name,
      (/** @type {unknown[]} */ ...values) => {
        this.#test.checks++;
        return Reflect.apply(check, undefined, values);
      },
    ]);
    return Object.fromEntries(counted);
  }

  get mock() {
    if (!this.#mock) this.signal.addEventListener('abort', () => this.#mock?.restoreAll());
    return (this.#mock ??= new MockTracker());
  }

  /** @param {unknown[]} given */
  test(...given) {
    const { name, options, body } = readDeclaration(given);
    return this.#test.add(new Test(this.#test, name, options, false), body);
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.notes.push(message);
  }

  /** @param {number} count */
  plan(count) {
    this.#test.options.plan = count;
  }

  skip() {
    this.#test.options.skip = true;
  }

  todo() {
    this.#test.options.todo = true;
  }

  /** @param {Body} hook */
  before(hook) {
    this.#test.hooks.before.push(hook);
  }

  /** @param {Body} hook */
  after(hook) {
    this.#test.hooks.after.push(hook);
  }

  /** @param {Body} hook */
  beforeEach(hook) {
    this.#test.hooks.beforeEach.push(hook);
  }

  /** @param {Body} hook */
  afterEach(hook) {
    this.#test.hooks.afterEach.push(hook);
  }
}

module.exports = { TestContext };
