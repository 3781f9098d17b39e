'use strict';

/** A transfer pauses while this many of its bytes wait to be read. */
const MAX_UNREAD = 1 << 20;

/** Bytes on their way from a transfer to one reader. */
class Feed {
  /** @type {Uint8Array[]} */
  #unread = [];
  #unreadSize = 0;
  #hasEnded = false;
  /** @type {{reason: unknown} | undefined} */
  #failure;
  /** @type {(() => void) | undefined} */
  #wakeReader;
  #transfer;
  #prepare;
  #signal;

  /**
   * @param {import('./transport').Transfer} [transfer]
   * @param {(ready: () => void) => void} [prepare] what the first read has to wait for
   * @param {AbortSignal} [signal] fails the reads that follow it, even once all has arrived
   */
  constructor(transfer, prepare, signal) {
    this.#signal = signal;
    this.#transfer = transfer;
    this.#prepare = prepare;
  }

  /** @param {Uint8Array} bytes */
  push(bytes) {
    if (bytes.length === 0) return;
    this.#unread.push(bytes);
    this.#unreadSize += bytes.length;
    if (this.#unreadSize >= MAX_UNREAD) this.#transfer?.setPaused(true);
    this.#wakeReader?.();
  }

  end() {
    this.#hasEnded = true;
    this.#wakeReader?.();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#failure ??= { reason };
    this.end();
  }

  cancel() {
    this.#transfer?.cancel();
    this.end();
  }

  /**
   * The next piece; `undefined` after the last.
   * @returns {Promise<Uint8Array | undefined>}
   */
  async read() {
    const prepare = this.#prepare;
    this.#prepare = undefined;
    if (prepare) await new Promise((resolve) => prepare(() => resolve(undefined)));
    if (this.#unread.length === 0 && !this.#hasEnded) {
      await new Promise((resolve) => (this.#wakeReader = () => resolve(undefined)));
    }
    if (this.#failure) throw this.#failure.reason;
    this.#signal?.throwIfAborted();
    const bytes = this.#unread.shift();
    const wasFull = this.#unreadSize >= MAX_UNREAD;
    this.#unreadSize -= bytes?.length ?? 0;
    if (wasFull && this.#unreadSize < MAX_UNREAD) this.#transfer?.setPaused(false);
    return bytes;
  }
}

module.exports = { Feed };
