'use strict';
// Transferring web streams. As the Streams standard has it, a stream stays where it is, and is piped
// through a channel to or from a new one. The reading end asks for each chunk.

const { ReadableStream, TransformStream, WritableStream } = require('../streams');
const { openChannel } = require('./messaging_binding');

/** @typedef {import('./messaging_binding').Port & {ref?(): void, unref?(): void}} Port */

const ignore = () => {};

/**
 * Only a new stream that has been used keeps one of Node's threads alive.
 * @param {Port} port
 * @param {(kind: string, value: any) => void} onMessage
 */
function listen(port, onMessage) {
  port.addEventListener('message', (/** @type {any} */ { data }) => onMessage(data[0], data[1]));
  port.start();
  port.unref?.();
}

/**
 * Throws if the value cannot be cloned, and the other end then gets that error.
 * @param {Port} port
 * @param {'chunk' | 'close' | 'error'} kind
 * @param {unknown} [value]
 */
function send(port, kind, value) {
  try {
    port.postMessage([kind, value]);
    if (kind !== 'chunk') port.close();
  } catch (error) {
    send(port, 'error', error);
    throw error;
  }
}

/**
 * @param {Port} port
 * @param {boolean} isNew
 */
function readableOver(port, isNew) {
  /** @type {any} */
  const source = {
    start(/** @type {ReadableStreamDefaultController} */ controller) {
      listen(port, (kind, value) => {
        if (kind === 'chunk') return controller.enqueue(value);
        controller[kind === 'close' ? 'close' : 'error'](value);
        port.close();
      });
    },
    pull() {
      if (isNew) port.ref?.();
      port.postMessage(['pull']);
    },
    cancel: (/** @type {unknown} */ reason) => send(port, 'error', reason),
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/**
 * @param {Port} port
 * @param {boolean} isNew
 */
function writableOver(port, isNew) {
  /** @type {PromiseWithResolvers<void>} */
  let wanted = Promise.withResolvers();
  return new WritableStream({
    start(controller) {
      listen(port, (kind, value) => {
        wanted.resolve();
        if (kind !== 'error') return;
        controller.error(value);
        port.close();
      });
    },
    async write(chunk) {
      if (isNew) port.ref?.();
      await wanted.promise;
      wanted = Promise.withResolvers();
      send(port, 'chunk', chunk);
    },
    close: () => send(port, 'close'),
    abort: (reason) => send(port, 'error', reason),
  });
}

/**
 * @param {any} stream
 * @returns {any[]}
 */
function sidesOf(stream) {
  return stream instanceof TransformStream ? [stream.readable, stream.writable] : [stream];
}

/** @type {import('./transfers').Carrier} */
module.exports = {
  contents: sidesOf,

  obstacle(stream) {
    const locked = sidesOf(stream).find((side) => side.locked);
    return locked && `Cannot transfer a locked ${locked[Symbol.toStringTag]}`;
  },

  prepare(stream) {
    const links = sidesOf(stream).map((side) => [side, ...openChannel()]);
    const detach = () => {
      for (const [side, port] of links) {
        if (side instanceof ReadableStream) side.pipeTo(writableOver(port, false)).catch(ignore);
        else readableOver(port, false).pipeTo(side).catch(ignore);
      }
    };
    return { parts: [stream[Symbol.toStringTag]], ports: links.map((link) => link[2]), detach };
  },

  revive([tag], [port, second]) {
    if (tag === 'ReadableStream') return readableOver(port, true);
    if (tag === 'WritableStream') return writableOver(port, true);
    // The package's getters give these two fields.
    const sides = { _readable: readableOver(port, true), _writable: writableOver(second, true) };
    return Object.assign(new TransformStream(), sides);
  },
};
