'use strict';
// When an async generator ends, QuickJS answers one more queued request and forgets the others.
// Each further next() pushes one through. So a generator with such a backlog is looked at after
// every job, which is as early as its end can be seen, and costs no job itself.

const { isPending, isRejected, resultOf, watchBacklogs } = require('./repairs_binding');

const prototype = Object.getPrototypeOf(async function* () {}).prototype;
const nativeNext = prototype.next;

/** @type {WeakMap<object, Queue>} */
const queues = new WeakMap();
/** @type {Set<Queue>} */
const backlogs = new Set();

/** @typedef {{ promise: Promise<unknown>, next?: Request }} Request */

function endedGenerator() {
  const generator = (async function* () {})();
  nativeNext.call(generator);
  return generator;
}

/** A mirror of one generator's queue of requests. */
class Queue {
  /** @type {Request | undefined} */
  #first;
  /** @type {Request | undefined} */
  #last;
  #length = 0;
  /** @type {Request | undefined} a return() that a push did not answer: it awaits */
  #awaiting;
  /** The requests at the end of the queue that are only pushes. */
  #pushes = 0;
  #hasEnded = false;
  #holdsReturn = false;

  /** @param {object} generator */
  constructor(generator) {
    this.generator = generator;
  }

  /**
   * @param {Promise<unknown>} promise
   * @param {boolean} isReturn
   */
  add(promise, isReturn) {
    this.#append(promise);
    this.#pushes = 0;
    const mayStick = this.#length > (this.#holdsReturn || this.#hasEnded ? 0 : 2);
    this.#holdsReturn ||= isReturn;
    if (!mayStick) return;
    backlogs.add(this);
    watchBacklogs(true);
    this.answer();
  }

  answer() {
    this.#dropAnswered();
    while (this.#hasEnded && this.#length > this.#pushes && this.#first !== this.#awaiting) {
      this.#awaiting = this.#first;
      this.#pushes++;
      this.#append(nativeNext.call(this.generator));
    }
    if (this.#length > this.#pushes) return;
    backlogs.delete(this);
    if (this.#pushes === 0) return;
    // The pushes are stuck in their turn, and one ended generator is as good as another.
    this.generator = endedGenerator();
    this.#first = this.#last = undefined;
    this.#length = this.#pushes = 0;
  }

  /** @param {Promise<unknown>} promise */
  #append(promise) {
    const request = { promise, next: undefined };
    if (this.#first && this.#last) this.#last.next = request;
    else this.#first = request;
    this.#last = request;
    this.#length++;
    this.#dropAnswered();
  }

  #dropAnswered() {
    for (; this.#first && !isPending(this.#first.promise); this.#first = this.#first.next) {
      const { promise } = this.#first;
      this.#hasEnded ||= isRejected(promise) || resultOf(promise).done;
      this.#length--;
    }
  }
}

function answerBacklogs() {
  for (const queue of backlogs) queue.answer();
  watchBacklogs(backlogs.size > 0);
}

for (const name of ['next', 'return', 'throw']) {
  const native = prototype[name];
  prototype[name] = {
    /** @param {unknown} value */
    [name](value) {
      let queue = queues.get(this);
      const request = native.call(queue?.generator ?? this, value);
      // A call on something that is no generator is rejected at once.
      if (!queue && isRejected(request)) return request;
      if (!queue) queues.set(this, (queue = new Queue(this)));
      queue.add(request, name === 'return');
      return request;
    },
  }[name];
}

module.exports = { answerBacklogs };
