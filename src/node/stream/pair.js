'use strict';
// stream.duplexPair(): what is written to one side is read from the other.

const process = require('../modules/process');
const { Duplex } = require('../modules/stream');

/** @param {import('node:stream').DuplexOptions} [options] */
function duplexPair(options) {
  /** @type {(Function | undefined)[]} A side's write is done once its peer wants more. */
  const unread = [];

  /** @type {import('node:stream').Duplex[]} */
  const sides = [1, 0].map((peer, self) => {
    /** @type {import('node:stream').DuplexOptions} */
    const methods = {
      read() {
        const done = unread[peer];
        unread[peer] = undefined;
        done?.();
      },
      write(chunk, _, done) {
        if (chunk.length === 0) return process.nextTick(done);
        sides[peer].push(chunk);
        unread[self] = done;
      },
      final: (done) => sides[peer].on('end', done).push(null),
      destroy(error, done) {
        if (!sides[peer].destroyed) process.nextTick(hangUp, sides[peer], error);
        done(error);
      },
    };
    return new Duplex({ ...methods, ...options });
  });
  return sides;
}

/**
 * @param {import('node:stream').Duplex} side
 * @param {Error | null} error
 */
function hangUp(side, error) {
  if (error) side.destroy();
  else if (!side.destroyed) side.push(null);
}

module.exports = { duplexPair };
