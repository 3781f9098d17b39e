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

/** A mirror of one generator's queue of requests. */
class Queue {
  /** @type {Promise<unknown>[]} */
  #requests = [];
  /** @type {Promise<unknown> | undefined} the newest that the program made */
  #newest;
  /** @type {Promise<unknown> | undefined} a return() that a push did not answer: it awaits */
  #awaiting;
  #hasEnded = false;
  #holdsReturn = false;
  #generator;

  /** @param {object} generator */
  constructor(generator) {
    this.#generator = generator;
  }

  /**
   * @param {Promise<unknown>} request
   * @param {boolean} isReturn
   */
  add(request, isReturn) {
    this.#requests.push(request);
    this.#newest = request;
    this.#dropAnswered();
    const mayStick = this.#requests.length > (this.#holdsReturn || this.#hasEnded ? 0 : 2);
    this.#holdsReturn ||= isReturn;
    if (!mayStick) return;
    backlogs.add(this);
    watchBacklogs(true);
    this.answer();
  }

  answer() {
    this.#dropAnswered();
    const newest = /** @type {Promise<unknown>} */ (this.#newest);
    while (this.#hasEnded && isPending(newest) && this.#requests[0] !== this.#awaiting) {
      this.#awaiting = this.#requests[0];
      this.#requests.push(nativeNext.call(this.#generator));
      this.#dropAnswered();
    }
    if (!isPending(newest)) backlogs.delete(this);
  }

  #dropAnswered() {
    const requests = this.#requests;
    while (requests.length > 0 && !isPending(requests[0])) {
      const answered = /** @type {Promise<unknown>} */ (requests.shift());
      this.#hasEnded ||= isRejected(answered) || resultOf(answered).done;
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
      const request = native.call(this, value);
      let queue = queues.get(this);
      // A call on something that is no generator is rejected at once.
      if (!queue && isRejected(request)) return request;
      if (!queue) queues.set(this, (queue = new Queue(this)));
      queue.add(request, name === 'return');
      return request;
    },
  }[name];
}

module.exports = { answerBacklogs };
