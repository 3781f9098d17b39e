// The threads of one process. They take turns, each on a stack that the browser can suspend. A
// browser that cannot do that runs only the first.

/** @typedef {(...numbers: number[]) => unknown} Callable */

const { Suspending, promising } =
  /** @type {{ Suspending?: new (f: Callable) => Callable, promising?: (f: Callable) => Callable }} */ (
    WebAssembly
  );

/**
 * An import that may give a promise, for which its caller then waits.
 * @param {Callable} wait
 */
export function suspending(wait) {
  return Suspending ? new Suspending(wait) : wait;
}

export class Threads {
  /** @type {Set<{ key: number, timeout: number, resume: () => void }>} */
  #waiters = new Set();
  #count = 0;
  /** @type {((thrown: unknown) => void) | undefined} until the process has ended */
  #onThrow;
  #onStuck;

  /** @param {() => void} onStuck called when all wait for ever; unless it throws, all are woken */
  constructor(onStuck) {
    this.#onStuck = onStuck;
  }

  /**
   * Runs the first thread. Gives what any thread throws, or a promise of that.
   * @param {Callable} main never returns
   * @param {number} argument
   * @returns {unknown}
   */
  runUntilThrow(main, argument) {
    if (promising) {
      return new Promise((resolve) => {
        this.#onThrow = resolve;
        this.start(main, argument, () => {});
      });
    }
    try {
      return main(argument);
    } catch (thrown) {
      return thrown;
    }
  }

  /**
   * @param {Callable} run
   * @param {number} argument
   * @param {() => void} prepare called just before it
   */
  start(run, argument, prepare) {
    if (!promising) return false;
    this.#count++;
    queueMicrotask(async () => {
      if (!this.#onThrow) return;
      try {
        prepare();
        await promising(run)(argument);
        this.#count--;
        this.#wakeIfStuck();
      } catch (thrown) {
        this.#onThrow?.(thrown);
        this.#onThrow = undefined;
      }
    });
    return true;
  }

  /**
   * @param {number} key
   * @param {number} timeout in milliseconds
   */
  wait(key, timeout) {
    if (!promising) return timeout === Infinity ? this.#onStuck() : undefined;
    const woken = new Promise((resolve) => {
      const resume = () => {
        clearTimeout(timer);
        this.#waiters.delete(waiter);
        if (this.#onThrow) resolve(undefined);
      };
      const timer = timeout === Infinity ? undefined : setTimeout(resume, timeout);
      const waiter = { key, timeout, resume };
      this.#waiters.add(waiter);
    });
    this.#wakeIfStuck();
    return woken;
  }

  /** @param {number} key */
  wake(key) {
    for (const waiter of this.#waiters) if (waiter.key === key) waiter.resume();
  }

  #wakeIfStuck() {
    const endless = [...this.#waiters].filter(({ timeout }) => timeout === Infinity);
    if (endless.length < this.#count) return;
    this.#onStuck();
    for (const waiter of endless) waiter.resume();
  }
}
