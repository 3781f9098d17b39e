'use strict';
// pipeTo() and pipeThrough(). Chunks that are queued are written in one go, before the source is
// pulled again. A chunk that had to be waited for is written a job after it comes.

const streams = require('web-streams-polyfill');
const { AbortError } = require('../../agent/errors');
const { invalidState } = require('./errors');
const { operations, queueJob, whenAll } = require('./operations');
const { Writes } = require('./writes');

/** @typedef {import('./operations').Inner} Inner */
/** @typedef {{error: unknown}} Failure */

/** Moves chunks until it is stopped. */
class Pump {
  isStopped = false;
  #source;
  #sink;

  /**
   * @param {Inner} source
   * @param {Inner} sink
   */
  constructor(source, sink) {
    this.#source = source;
    this.#sink = sink;
    this.reader = new streams.ReadableStreamDefaultReader(source);
    /** @type {Inner} */
    this.writer = new streams.WritableStreamDefaultWriter(sink);
    this.writes = new Writes(this.writer);
  }

  get isSinkOpen() {
    return this.#sink._state === 'writable' && !operations.isClosing(this.#sink);
  }

  run = () => {
    this.writer._onReady = undefined;
    if (this.isStopped) return;
    const controller = this.#source._readableStreamController;
    const isDefault = controller instanceof streams.ReadableStreamDefaultController;
    if (this.#sink._backpressure) this.writer._onReady = this.run;
    else if (isDefault && Reflect.get(controller, '_queue').length > 0) this.#drain(controller);
    else operations.read(this.reader, this);
  };

  /** @param {Inner} controller */
  #drain(controller) {
    do {
      if (this.isStopped) return;
      this.writes.add(operations.dequeue(controller));
    } while (controller._queue.length > 0 && !this.#sink._backpressure && this.isSinkOpen);

    operations.pullIfNeeded(controller);
    if (this.#source._state === 'closed') return;
    if (this.#sink._backpressure) this.run();
    else queueJob(this.run);
  }

  /** @param {unknown} chunk */
  _chunkSteps(chunk) {
    queueJob(() => {
      if (this.#sink._writer === this.writer) this.writes.add(chunk);
      this.run();
    });
  }

  // The pipe hears of these from the reader's `closed`.
  _closeSteps() {}
  _errorSteps() {}
}

/**
 * @param {Inner} source
 * @param {Inner} sink
 * @param {boolean} preventClose
 * @param {boolean} preventAbort
 * @param {boolean} preventCancel
 * @param {AbortSignal} [signal]
 */
function pipe(source, sink, preventClose, preventAbort, preventCancel, signal) {
  const pump = new Pump(source, sink);
  const { reader, writer } = pump;
  /** @type {PromiseWithResolvers<void>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {Disposable | undefined} */
  let listening;
  source._disturbed = true;

  /** @param {Failure} [failure] */
  function finish(failure) {
    writer.releaseLock();
    operations.releaseReader(reader);
    listening?.[Symbol.dispose]();
    if (failure) reject(failure.error);
    else resolve();
  }

  /**
   * Lets the writes end, then does the action, and then settles the pipe.
   * @param {false | (() => Promise<unknown>)} action
   * @param {Failure} [failure]
   */
  function stop(action, failure) {
    if (pump.isStopped) return;
    pump.isStopped = true;
    const act = () => {
      if (!action) return finish(failure);
      action().then(
        () => finish(failure),
        (error) => finish({ error }),
      );
    };
    if (!pump.isSinkOpen) act();
    else pump.writes.whenDone((failed) => queueJob(failed ? () => finish(failed) : act));
  }

  function onAbort() {
    const reason = signal?.reason;
    const error =
      reason instanceof AbortError
        ? new globalThis.DOMException(reason.message, 'AbortError')
        : reason;
    const ends = [
      !preventAbort && (() => sink._state === 'writable' && operations.abort(sink, error)),
      !preventCancel && (() => source._state === 'readable' && operations.cancel(source, error)),
    ];
    stop(() => whenAll(ends.flatMap((end) => (end ? [end() || undefined] : []))), { error });
  }

  /** @param {unknown} error */
  const onSourceError = (error) =>
    stop(!preventAbort && (() => operations.abort(sink, error)), { error });
  /** @param {unknown} error */
  const onSinkError = (error) =>
    stop(!preventCancel && (() => operations.cancel(source, error)), { error });
  const onSourceClose = () => stop(!preventClose && (() => operations.closeWriter(writer)));

  if (signal?.aborted) {
    onAbort();
    return promise;
  }
  if (signal) listening = require('../events/abort_listener').addAbortListener(signal, onAbort);
  pump.run();

  if (source._state === 'errored') onSourceError(source._storedError);
  else reader.closed.catch(onSourceError);
  if (sink._state === 'errored') onSinkError(sink._storedError);
  else writer.closed.catch(onSinkError);
  if (source._state === 'closed') onSourceClose();
  else reader.closed.then(onSourceClose, () => {});
  if (operations.isClosing(sink) || sink._state === 'closed')
    onSinkError(invalidState('Destination WritableStream is closed'));
  return promise;
}

module.exports = { pipe };
