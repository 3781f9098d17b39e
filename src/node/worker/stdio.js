'use strict';
// A worker's standard streams, which run over its control channel. As in Node, a writer sends one
// batch and then waits until the reader asks for more, so output can arrive after later messages.

const { noteRelay } = require('../../agent/agent_binding');
const { Readable, Writable } = require('../modules/stream');

/** @typedef {{chunk: unknown, encoding?: BufferEncoding}} Chunk */

/** One side's streams. */
class Stdio {
  #control;
  /** @type {Map<string, import('node:stream').Readable>} */
  #readables = new Map();
  /** @type {Map<string, import('node:stream').Writable>} */
  #writables = new Map();
  /** @type {Map<string, () => void>} The callback of each batch that is on its way. */
  #unanswered = new Map();
  /** The streams that keep this thread alive. */
  #holders = new Set();
  #isExiting = false;

  /** @param {import('./message_port').Port} control */
  constructor(control) {
    this.#control = control;
  }

  /**
   * @param {string} name
   * @param {boolean} holds
   */
  #setHolding(name, holds) {
    if (holds) this.#holders.add(name);
    else this.#holders.delete(name);
    if (this.#holders.size > 0) this.#control.ref();
    else this.#control.unref();
  }

  /**
   * @param {string} name
   * @param {boolean} holdsLoop from its first read to its end
   */
  readable(name, holdsLoop = true) {
    const made = this.#readables.get(name);
    if (made) return made;
    const stream = new Readable({
      read: () => {
        this.#setHolding(name, holdsLoop);
        this.#control.postMessage(['more', name]);
      },
    });
    this.#readables.set(name, stream);
    return stream.on('end', () => this.#setHolding(name, false));
  }

  /** @param {string} name */
  writable(name) {
    const made = this.#writables.get(name);
    if (made) return made;
    const stream = new Writable({
      decodeStrings: false,
      writev: (/** @type {Chunk[]} */ batch, /** @type {() => void} */ done) => {
        this.#send(name, batch);
        if (this.#isExiting) return done();
        this.#unanswered.set(name, done);
        this.#setHolding(name, true);
      },
      final: (/** @type {() => void} */ done) => {
        this.#send(name, [{ chunk: null }]);
        done();
      },
    });
    this.#writables.set(name, stream);
    return stream;
  }

  /**
   * @param {string} name
   * @param {Chunk[]} batch
   */
  #send(name, batch) {
    const chunks = batch.map(({ chunk, encoding }) => ({ chunk, encoding }));
    this.#control.postMessage(['data', name, chunks]);
  }

  /** @param {string} name */
  #release(name) {
    const done = this.#unanswered.get(name);
    if (!done) return;
    this.#unanswered.delete(name);
    this.#setHolding(name, false);
    done();
  }

  /** @param {any[]} message */
  receive([kind, name, chunks]) {
    if (kind === 'more') return this.#release(name);
    noteRelay();
    for (const { chunk, encoding } of chunks) this.readable(name).push(chunk, encoding);
  }

  /**
   * Any number of workers may print at once, which is no leak of listeners.
   * @param {import('node:stream').Readable} source
   * @param {NodeJS.WriteStream} destination
   */
  forward(source, destination) {
    const limit = destination.getMaxListeners();
    source.pipe(destination.setMaxListeners(0), { end: false });
    destination.setMaxListeners(limit);
    source.read(0); // Node's has been flowing since the start, so the first chunk needs no tick.
  }

  /** In the worker: sends what waits, and from now on sends at once. */
  flush() {
    this.#isExiting = true;
    for (const name of this.#writables.keys()) this.#release(name);
  }

  /** In the parent, once the worker has gone. */
  endAll() {
    for (const stream of this.#readables.values()) stream.push(null);
  }
}

module.exports = { Stdio };
