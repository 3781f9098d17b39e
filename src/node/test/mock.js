'use strict';
// Functions that record their calls.

const { missingFunctions } = require('../../agent/errors');

class MockTracker {
  timers = missingFunctions('mock.timers', ['enable', 'reset', 'runAll', 'setTime', 'tick']);
  /** @type {(() => void)[]} */
  #restorers = [];

  /**
   * @param {Function} original
   * @param {Function} implementation
   */
  fn(original = function () {}, implementation = original) {
    let current = implementation;
    const mock = {
      /** @type {object[]} */
      calls: [],
      callCount: () => mock.calls.length,
      resetCalls: () => void (mock.calls = []),
      mockImplementation: (/** @type {Function} */ next) => void (current = next),
      restore: () => void (current = original),
    };
    /**
     * @param {{ arguments: unknown[], this?: unknown, target?: Function }} given
     * @param {() => unknown} run
     */
    function record(given, run) {
      const call = { ...given, result: /** @type {unknown} */ (undefined), error: undefined };
      try {
        return (call.result = run());
      } catch (/** @type {any} */ error) {
        call.error = error;
        throw error;
      } finally {
        mock.calls.push(call);
      }
    }
    this.#restorers.push(() => mock.restore());
    return new Proxy(original, {
      get: (target, key) => (key === 'mock' ? mock : Reflect.get(target, key)),
      apply: (_, self, values) =>
        record({ arguments: values, this: self }, () => Reflect.apply(current, self, values)),
      construct: (target, values, newTarget) =>
        Object(
          record({ arguments: values, target }, () =>
            Reflect.construct(current, values, newTarget),
          ),
        ),
    });
  }

  /**
   * @param {any} object
   * @param {PropertyKey} name
   * @param {Function} [implementation]
   */
  method(object, name, implementation) {
    const original = object[name];
    const mocked = /** @type {any} */ (this.fn(original, implementation));
    mocked.mock.restore = () => void (object[name] = original);
    object[name] = mocked;
    return mocked;
  }

  restoreAll() {
    for (const restore of this.#restorers.toReversed()) restore();
  }

  reset() {
    this.restoreAll();
    this.#restorers = [];
  }
}

module.exports = { MockTracker };
