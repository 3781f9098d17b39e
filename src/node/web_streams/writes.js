'use strict';

const { operations } = require('./operations');

/** A writer's unfinished writes. It hears of their end at once, where a promise would take a job. */
class Writes {
  #writer;
  #count = 0;
  /** @type {{error: unknown} | undefined} */
  #failure;
  /** @type {((failure?: {error: unknown}) => void) | undefined} */
  #listener;

  /** @param {import('./operations').Inner} writer */
  constructor(writer) {
    this.#writer = writer;
  }

  /** @param {unknown} chunk */
  add(chunk) {
    this.#count++;
    operations.write(this.#writer, chunk, this);
  }

  /** @param {(failure?: {error: unknown}) => void} listener called once none is left, or one fails */
  whenDone(listener) {
    if (this.#count === 0) listener(this.#failure);
    else this.#listener = listener;
  }

  _resolve() {
    const listener = this.#listener;
    if (--this.#count > 0 && !this.#failure) return;
    this.#listener = undefined;
    listener?.(this.#failure);
  }

  /** @param {unknown} error */
  _reject(error) {
    this.#failure = { error };
    this._resolve();
  }
}

module.exports = { Writes };
