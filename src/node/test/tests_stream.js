'use strict';

const { Readable } = require('../modules/stream');

/** @import { TestEvent } from './totals' */

/** Each event can be read from it, and is also emitted under its own type. */
class TestsStream extends Readable {
  constructor() {
    super({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER, read() {} });
  }

  /** @param {TestEvent} event */
  add(event) {
    this.emit(event.type, event.data);
    this.push(event);
  }

  /** @param {TestEvent[]} lastEvents */
  finish(lastEvents) {
    for (const event of lastEvents) this.add(event);
    this.push(null);
  }
}

module.exports = { TestsStream };
