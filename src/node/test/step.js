'use strict';
// One call of a test's body or of a hook, which a time limit, a signal or an error can cut short.

const { AsyncLocalStorage, AsyncResource } = require('../modules/async_hooks');
const { isPromise } = require('../modules/util/types');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { failureTypes, runnerError } = require('./failure');

/** @import { Body, Limits } from './options' */

const steps = new AsyncLocalStorage();

class Step {
  /** @type {((error: unknown) => void) | undefined} ends the step, if it is under way */
  interrupt;
  /** @type {import('./runner').HookName | undefined} */
  hookName;
  #scope;

  /**
   * @param {import('./runner').Test} test
   * @param {Body} body
   * @param {Limits} limits
   */
  constructor(test, body, limits) {
    this.test = test;
    this.body = body;
    this.limits = limits;
    // The body gets the stores of the place that declared it, and not of the test before it.
    this.#scope = steps.run(this, () => new AsyncResource('Test'));
  }

  /**
   * What `work` declares belongs to this step's test.
   * @template T
   * @param {() => T} work
   * @returns {T}
   */
  enter(work) {
    return this.#scope.runInAsyncScope(work);
  }

  /**
   * A body with a second parameter ends by calling it.
   * @param {unknown} context
   * @returns {Promise<unknown>}
   */
  call(context) {
    const run = this.#scope.runInAsyncScope.bind(this.#scope, this.body, context, context);
    try {
      if (this.body.length !== 2) return Promise.resolve(run());
      const { promise, resolve, reject } = Promise.withResolvers();
      promise.catch(() => {}); // It is dropped if the body throws, or returns a promise.
      let calls = 0;
      const result = run((/** @type {unknown} */ error) => {
        if (++calls === 2)
          throw runnerError('callback invoked multiple times', 'multipleCallbackInvocations');
        if (error) reject(error);
        else resolve(undefined);
      });
      if (isPromise(result)) {
        const message = 'passed a callback but also returned a Promise';
        throw runnerError(message, 'callbackAndPromisePresent');
      }
      return promise;
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * @param {() => Promise<unknown>} work
   * @returns {Promise<unknown>}
   */
  withinLimits(work) {
    const { timeout, signal } = this.limits;
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {unknown} error */
    const interrupt = (error) => {
      reject(error);
      if (this.test.step === this) this.test.aborter.abort();
    };
    const expire = () =>
      interrupt(runnerError(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
    const abort = () => {
      if (Object(signal?.reason) === signal?.reason)
        failureTypes.set(signal?.reason, 'testAborted');
      interrupt(signal?.reason);
    };
    const timer =
      (timeout ?? Infinity) < Infinity ? setTimeout(expire, timeout).unref() : undefined;
    signal?.addEventListener('abort', abort);
    this.interrupt = interrupt;
    if (signal?.aborted) abort();
    else work().then(resolve, reject);
    return promise.finally(() => {
      this.interrupt = undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    });
  }

  /** @param {unknown} context */
  run(context) {
    return this.withinLimits(() => this.call(context));
  }
}

/** The step that began, however indirectly, the code that is running. */
function currentStep() {
  return /** @type {Step | undefined} */ (steps.getStore());
}

module.exports = { Step, currentStep };
