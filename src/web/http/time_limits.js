'use strict';
// How long a request may wait at each stage. One timer looks at all of them, once a second.

const { now, startHiddenTimer } = require('../../agent/agent_binding');
const { failure } = require('./errors');

/** @typedef {NonNullable<import('../fetch/transport').NetworkRules['timeLimits']>} Limits */

const CHECK_INTERVAL = 1000;
const NAMES = { connect: 'Connect', head: 'Headers', body: 'Body' };

/** @type {Set<Countdown>} */
const running = new Set();
let hasTimer = false;

function checkLater() {
  if (hasTimer || running.size === 0) return;
  hasTimer = true;
  startHiddenTimer(() => {
    hasTimer = false;
    for (const countdown of running) countdown.check();
    checkLater();
  }, CHECK_INTERVAL);
}

class Countdown {
  #limits;
  #onExpiry;
  /** @type {keyof Limits} */
  #stage = 'connect';
  /** @type {number | undefined} Set by the next check, so that a busy thread's delay is not held against the server. */
  #deadline;
  /** @type {(() => boolean) | undefined} */
  #isExcused;

  /**
   * @param {Limits} limits
   * @param {(error: Error) => void} onExpiry
   */
  constructor(limits, onExpiry) {
    this.#limits = limits;
    this.#onExpiry = onExpiry;
  }

  /**
   * @param {keyof Limits} stage
   * @param {() => boolean} [isExcused] while it holds, the wait is the program's own doing
   */
  restart(stage, isExcused) {
    this.#stage = stage;
    this.#isExcused = isExcused;
    this.#deadline = undefined;
    running.add(this);
    checkLater();
  }

  stop() {
    running.delete(this);
  }

  check() {
    if (this.#deadline === undefined || this.#isExcused?.())
      this.#deadline = now() + this.#limits[this.#stage];
    if (now() < this.#deadline) return;
    this.stop();
    const name = NAMES[this.#stage];
    const code = `UND_ERR_${name.toUpperCase()}_TIMEOUT`;
    this.#onExpiry(failure(`${name}TimeoutError`, code, `${name} Timeout Error`));
  }
}

module.exports = { Countdown };
