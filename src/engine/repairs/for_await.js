'use strict';
// One run of a loop that for_await_rewrite.js has rewritten.

const { resultOf } = require('./repairs_binding');

// Programs replace the global `Promise`; `await` takes no notice.
const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);
const toPromise = NativePromise.resolve.bind(NativePromise);

/** @param {any} result */
function checkResult(result) {
  if (Object(result) !== result) {
    throw new TypeError(`Iterator result ${String(result)} is not an object`);
  }
  return result;
}

/**
 * An async iterator over a plain one, with the jobs that the language specifies.
 * @param {Iterator<unknown>} iterator
 */
function fromSync(iterator) {
  const { next } = iterator;
  /**
   * @param {IteratorResult<unknown>} result
   * @param {boolean} closeOnRejection
   */
  async function unwrap({ done, value }, closeOnRejection) {
    try {
      return { value: await value, done };
    } catch (error) {
      if (closeOnRejection && !done) closeQuietly();
      throw error;
    }
  }
  function closeQuietly() {
    try {
      iterator.return?.();
    } catch {
      // The rejection is the error to report.
    }
  }
  /** @param {() => Promise<unknown>} step */
  function attempt(step) {
    try {
      return step();
    } catch (error) {
      return NativePromise.reject(error);
    }
  }
  return {
    next: () => attempt(() => unwrap(checkResult(next.call(iterator)), true)),
    return: () =>
      attempt(() => {
        const method = iterator.return;
        return method ? unwrap(checkResult(method.call(iterator)), false) : toPromise({});
      }),
  };
}

/** @param {any} iterable */
function asyncIteratorOf(iterable) {
  const asyncMethod = iterable[Symbol.asyncIterator];
  if (asyncMethod != null) return checkResult(asyncMethod.call(iterable));
  const method = iterable[Symbol.iterator];
  if (typeof method !== 'function') throw new TypeError('The value is not async iterable');
  return fromSync(checkResult(method.call(iterable)));
}

class ForAwait {
  /** Whether the loop was left by an exception, which then wins over one from closing. */
  threw = false;
  /** @type {unknown} */
  closing;
  /** @type {any} */
  #iterator;
  /** @type {any} */
  #next;
  /** @type {any} */
  #lastStep;
  #wasLeftEarly = false;

  /** @param {unknown} iterable */
  over(iterable) {
    this.#iterator = asyncIteratorOf(iterable);
    this.#next = this.#iterator.next;
    return this;
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  next() {
    this.#lastStep = toPromise(this.#next.call(this.#iterator));
    return this.#lastStep;
  }

  /** The engine looks for this method whenever it leaves the loop after a step that worked. */
  get return() {
    this.#wasLeftEarly = !resultOf(this.#lastStep).done;
    return undefined;
  }

  /** Whether there is a `closing` to await. */
  close() {
    const method = this.#wasLeftEarly ? this.#iterator.return : undefined;
    if (method == null) return false;
    this.closing = method.call(this.#iterator);
    return true;
  }

  /** @param {unknown} result */
  check(result) {
    checkResult(result);
  }
}

module.exports = { ForAwait };
