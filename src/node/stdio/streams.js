'use strict';
// process.stdin, process.stdout and process.stderr, each made at its first use.

const { isOutputCaptured } = require('../../agent/agent_binding');
const process = require('../modules/process');
const { kindOf } = require('./terminal_binding');

/** @type {any[]} By descriptor. */
const streams = [];

/** @param {1 | 2} fd */
function openOutput(fd) {
  const kind = isOutputCaptured ? 'pipe' : kindOf(fd);
  /** @type {any} */
  const stream =
    kind === 'tty'
      ? new (require('./terminal_output').WriteStream)(fd)
      : new (require('./output').OutputStream)(fd);
  stream._type = kind;
  stream._isStdio = true;
  if (kind === 'tty') followWindowSize(stream);
  require('../../web/console/console_binding').useProcessStream(fd);
  return stream;
}

/**
 * The signal is only listened to once someone cares, as a listener is a wait of the loop's.
 * @param {any} terminal
 */
function followWindowSize(terminal) {
  /** @param {unknown} event */
  const start = (event) => {
    if (event !== 'resize') return;
    terminal.off('newListener', start);
    process.on('SIGWINCH', () => terminal._refreshSize());
  };
  terminal.on('newListener', start);
}

/**
 * A paused socket reads on until its buffer is full; a paused stdin lets the program end.
 * @param {any} socket
 */
function stopReadingWhenPaused(socket) {
  const stop = () => {
    if (socket._handle?.reading && !socket.readableFlowing) socket._stopReading();
  };
  return socket.on('pause', () => process.nextTick(stop));
}

function openInput() {
  switch (process.channel?.fd === 0 ? 'channel' : kindOf(0)) {
    case 'tty':
      return stopReadingWhenPaused(new (require('./terminal_input').ReadStream)(0));
    case 'pipe': {
      const options = { fd: 0, readable: true, writable: false, manualStart: true };
      return stopReadingWhenPaused(new (require('../net/socket').Socket)(options));
    }
    case 'fs':
      return new (require('../fs/streams').ReadStream)(null, { fd: 0, autoClose: false });
    default:
      return require('../modules/stream').Readable.from([], { objectMode: false });
  }
}

module.exports = {
  getStdin: () => (streams[0] ??= Object.assign(openInput(), { fd: 0 })),
  getStdout: () => (streams[1] ??= openOutput(1)),
  getStderr: () => (streams[2] ??= openOutput(2)),
};
