'use strict';
// The operations of the Streams standard, which patches/web-streams-polyfill gives names to.

/**
 * @typedef {any} Inner A stream, reader, writer or controller, with the package's own fields.
 * @typedef {{_chunkSteps(chunk: any): void, _closeSteps(): void, _errorSteps(error: any): void}} Read
 * @typedef {{_resolve(): void, _reject(error: unknown): void}} Write
 *
 * @typedef {object} Operations
 * @property {(start: Function, pull: Function, cancel: Function, mark?: number) => Inner} createReadable
 * @property {(stream: Inner, reason: unknown) => Promise<void>} cancel
 * @property {(stream: Inner, clones: boolean) => Inner[]} tee
 * @property {(reader: Inner, request: Read) => void} read
 * @property {(reader: Inner) => boolean} hasAnswer Whether a read would not have to wait.
 * @property {(reader: Inner) => void} releaseReader
 * @property {(controller: Inner, chunk: unknown) => void} enqueue
 * @property {(controller: Inner) => unknown} dequeue Takes a chunk without pulling the next.
 * @property {(controller: Inner) => void} close
 * @property {(controller: Inner, error: unknown) => void} error
 * @property {(controller: Inner) => void} pullIfNeeded
 * @property {(stream: Inner, reason: unknown) => Promise<void>} abort
 * @property {(stream: Inner) => boolean} isClosing
 * @property {(writer: Inner, chunk: unknown, request: Write) => void} write
 * @property {(writer: Inner) => Promise<void>} closeWriter
 * @property {(controller: Inner, chunk: unknown) => Promise<void>} transform
 * @property {(stream: Inner, reason: unknown) => Promise<void>} abortTransform
 * @property {(steps: Record<string, Function>) => void} replace
 */

/** @type {Operations} */
const operations = Reflect.get(require('web-streams-polyfill'), 'operations');

const resolved = Promise.resolve();

/** @param {() => void} job */
function queueJob(job) {
  resolved.then(job);
}

/**
 * Promise.all(), with the two further jobs that Node's own takes.
 * @param {(Promise<unknown> | undefined)[]} promises
 */
function whenAll(promises) {
  return Promise.all(promises.map((promise) => Promise.resolve(promise).then())).then();
}

module.exports = { operations, queueJob, whenAll };
