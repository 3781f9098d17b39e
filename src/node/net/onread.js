'use strict';
// A socket's `onread` option: data goes into the program's own buffer, and not into the stream.

const { isUint8Array } = require('../../agent/brands');
const { nextTick } = require('../timers/timers_binding');

/**
 * Gives what takes each chunk that the socket reads.
 * @param {any} socket
 * @param {{buffer: Uint8Array | (() => Uint8Array), callback: Function}} onread
 * @returns {(chunk: Uint8Array) => void}
 */
function readIntoBuffer(socket, { buffer, callback }) {
  const { pause, resume } = socket;
  const nextBuffer = typeof buffer === 'function' ? buffer : () => buffer;
  let target = nextBuffer();
  /** @type {Uint8Array} what has been read, and did not fit before the socket was paused */
  let rest = new Uint8Array();
  let isPaused = false;

  function deliver() {
    while (rest.length > 0 && target.length > 0 && !isPaused && !socket.destroyed) {
      const piece = rest.subarray(0, target.length);
      rest = rest.subarray(piece.length);
      target.set(piece);
      if (callback.call(socket, piece.length, target) === false) socket.pause();
      const next = nextBuffer();
      if (isUint8Array(next)) target = next;
    }
  }

  socket.pause = () => {
    isPaused = true;
    socket._stopReading();
    return pause.call(socket);
  };
  socket.resume = () => {
    isPaused = false;
    nextTick(() => {
      deliver();
      if (!isPaused) resume.call(socket).read(0);
    });
    return socket;
  };
  return (chunk) => {
    socket.bytesRead += chunk.length;
    socket._unrefTimer();
    rest = chunk;
    deliver();
  };
}

module.exports = { readIntoBuffer };
