'use strict';
// A socket's `onread` option: data goes into the program's own buffer, and not into the stream.

const { isUint8Array } = require('../../agent/brands');
const { nextTick } = require('../timers/timers_binding');

/**
 * Gives what makes a handle of the socket read in that way.
 * @param {any} socket
 * @param {{buffer: Uint8Array | (() => Uint8Array), callback: Function}} onread
 * @returns {(handle: import('./stream_binding').StreamHandle) => void}
 */
function readIntoBuffer(socket, { buffer, callback }) {
  const { pause, resume } = socket;
  const nextBuffer = typeof buffer === 'function' ? buffer : () => buffer;
  let target = nextBuffer();
  /** @type {Uint8Array[]} What waits while the socket is paused. TLS goes on with what it has read. */
  const rest = [];
  /** @type {(() => void) | undefined} Reports the end, which waits behind that. */
  let reportEnd;
  let isPaused = false;

  function deliver() {
    while (rest.length > 0 && target.length > 0 && !isPaused && !socket.destroyed) {
      const piece = rest[0].subarray(0, target.length);
      rest[0] = rest[0].subarray(piece.length);
      if (rest[0].length === 0) rest.shift();
      target.set(piece);
      if (callback.call(socket, piece.length, target) === false) socket.pause();
      const next = nextBuffer();
      if (isUint8Array(next)) target = next;
    }
    if (rest.length > 0 || !reportEnd) return;
    reportEnd();
    reportEnd = undefined;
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
  return (handle) => {
    const { onend } = handle;
    rest.length = 0;
    reportEnd = undefined;
    handle.onread = (chunk) => {
      socket.bytesRead += chunk.length;
      socket._unrefTimer();
      rest.push(chunk);
      deliver();
    };
    handle.onend = (status) => {
      reportEnd = () => onend?.(status);
      deliver();
    };
  };
}

module.exports = { readIntoBuffer };
