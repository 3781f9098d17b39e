'use strict';
// The readable streams that Node feeds by itself: from an iterable, and the branches of tee().

const { ReadableStreamDefaultReader } = require('web-streams-polyfill');
const { codedError } = require('../../agent/errors');
const { invalidState } = require('./errors');
const { operations, queueJob } = require('./operations');

/** @typedef {import('./operations').Inner} Inner */

const nothing = () => {};

/**
 * @param {unknown} result
 * @param {string} method
 */
function checkResult(result, method) {
  if (typeof result === 'object' && result !== null) return;
  throw invalidState(
    `The promise returned by the iterator.${method}() method must fulfill with an object`,
  );
}

/**
 * Each result takes one job, and a value that is an object takes another, as it may be a promise.
 * @param {any} iterable
 */
function from(iterable) {
  const open = iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator];
  if (typeof open !== 'function') {
    const shown = require('../modules/util').format('%s', iterable);
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${shown} must be iterable`);
  }
  const iterator = open.call(iterable);
  if (Object(iterator) !== iterator)
    throw invalidState('The iterator method must return an object');
  const { next } = iterator;

  /** @type {import('./steps').LateStep} */
  async function pull(done, fail) {
    const controller = stream._readableStreamController;
    try {
      const result = await callNext();
      checkResult(result, 'next');
      if (result.done) {
        operations.close(controller);
      } else {
        const { value } = result;
        operations.enqueue(controller, Object(value) === value ? await value : value);
      }
    } catch (error) {
      return fail(error);
    }
    done();
  }

  function callNext() {
    try {
      return Reflect.apply(next, iterator, []);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {unknown} reason */
  async function cancel(reason) {
    if (iterator.return !== undefined) checkResult(await iterator.return(reason), 'return');
  }

  const stream = operations.createReadable(nothing, () => pull, cancel, 0);
  return stream;
}

/**
 * A chunk reaches the branches after a job, and the end after a tick.
 * @param {Inner} stream
 * @param {boolean} clones whether the second branch gets copies of the chunks
 */
function tee(stream, clones) {
  const reader = new ReadableStreamDefaultReader(stream);
  /** @type {PromiseWithResolvers<void>} */
  const cancelled = Promise.withResolvers();
  /** @type {Map<number, unknown>} By the branches that have been cancelled. */
  const reasons = new Map();
  let isReading = false;

  /**
   * A branch that has been cancelled ignores the operation.
   * @param {(controller: Inner, value: unknown) => void} operation
   * @param {unknown} [value]
   */
  function tellBranches(operation, value) {
    isReading = false;
    const isChunk = operation === operations.enqueue;
    const copy = isChunk && clones && !reasons.has(1) ? globalThis.structuredClone(value) : value;
    operation(branches[0]._readableStreamController, value);
    operation(branches[1]._readableStreamController, copy);
    if (!isChunk) cancelled.resolve();
  }

  /** @type {import('./operations').Read} */
  const request = {
    _chunkSteps: (chunk) => queueJob(() => tellBranches(operations.enqueue, chunk)),
    _closeSteps: () => require('../modules/process').nextTick(tellBranches, operations.close),
    _errorSteps: nothing,
  };

  async function pull() {
    if (isReading) return;
    isReading = true;
    operations.read(reader, request);
  }

  const branches = [0, 1].map((index) =>
    operations.createReadable(nothing, pull, (/** @type {unknown} */ reason) => {
      if (reasons.set(index, reason).size === 2)
        cancelled.resolve(operations.cancel(stream, [reasons.get(0), reasons.get(1)]));
      return cancelled.promise;
    }),
  );
  reader.closed.catch((error) => tellBranches(operations.error, error));
  return branches;
}

module.exports = { from, tee };
