'use strict';
// Sending sockets and servers over a channel, in Node's protocol. One descriptor is under way at a
// time: later messages wait until the other side has acknowledged it.

const { codedError, missingApi } = require('../../agent/errors');
const process = require('../modules/process');
const { isHandle } = require('../net/handle_owner');
const { Server } = require('../net/server');
const { Socket } = require('../net/socket');
const { open } = require('../net/stream_binding');
const { codes, errnoException } = require('../system_error');
const { LentSockets } = require('./lent_sockets');

/**
 * @typedef {(error: Error | null) => void} Callback
 * @typedef {{message: unknown, handle?: any, keepOpen?: boolean, conclude: Callback}} Outgoing
 *
 * @typedef {object} Line The channel's functions to send a message, and to emit one.
 * @property {(message: unknown, callback?: Callback) => boolean} write
 * @property {(message: unknown, handle: unknown) => void} announce
 */

/** @param {any} handle */
function typeOf(handle) {
  if ((handle._handle ?? handle).fd === codes.ENOTSUP)
    throw missingApi('In virtual time, sending a connection within the program');
  if (handle instanceof Socket && !handle.encrypted) return 'net.Socket';
  if (handle instanceof Server) return 'net.Server';
  if (isHandle(handle)) return 'net.Native';
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

class HandlePassing {
  #socket;
  #line;
  #lent;
  /** @type {{given?: {close(): void}} | undefined} With the handle that is then to be closed. */
  #underWay;
  /** @type {Outgoing[]} */
  #waiting = [];
  /** @type {(() => void) | undefined} */
  #onIdle;

  /**
   * @param {any} socket the channel's
   * @param {Line} line
   */
  constructor(socket, line) {
    this.#socket = socket;
    this.#line = line;
    this.#lent = new LentSockets((message) => void line.write(message));
  }

  /** @param {Outgoing} outgoing */
  send(outgoing) {
    const { message, handle, keepOpen, conclude } = outgoing;
    const type = handle && typeOf(handle);
    if (this.#underWay) return this.#waiting.push(outgoing) === 1;
    const sent = type === 'net.Native' ? handle : handle?._handle;
    // If the socket has closed meanwhile, or was sent before, the message goes alone.
    if (!sent) return this.#line.write(message, conclude);

    const isSocket = type === 'net.Socket';
    const key = isSocket && handle.server ? this.#lent.lend(handle, keepOpen) : undefined;
    this.#underWay = { given: isSocket && !keepOpen ? handle._releaseHandle() : undefined };
    this.#writeWith(sent, { cmd: 'NODE_HANDLE', type, msg: message, key }, conclude);
    return true;
  }

  /**
   * A descriptor goes with the next bytes, so none may be waiting.
   * @param {{fd: number}} handle
   * @param {object} message
   * @param {Callback} conclude
   */
  #writeWith(handle, message, conclude) {
    const socket = this.#socket;
    if (socket.writable && socket.writableLength > 0) {
      socket.write('', () => this.#writeWith(handle, message, conclude));
      return;
    }
    const status = socket.writable ? socket._handle.attachDescriptor(handle.fd) : codes.EPIPE;
    if (status === 0) return void this.#line.write(message, conclude);
    process.nextTick(conclude, errnoException(status, 'write'));
    this.#goOn();
  }

  #goOn() {
    this.#underWay?.given?.close();
    this.#underWay = undefined;
    for (const outgoing of this.#waiting.splice(0)) this.send(outgoing);
    if (this.#underWay) return;
    this.#onIdle?.();
    this.#onIdle = undefined;
  }

  /** @param {{cmd: string, type: string, msg: unknown, key?: string}} message */
  receive(message) {
    if (message.cmd === 'NODE_HANDLE') {
      this.#take(message);
    } else if (message.cmd.startsWith('NODE_HANDLE_')) {
      if (message.cmd === 'NODE_HANDLE_NACK') {
        const warning = 'Handle did not reach the receiving process correctly';
        process.emitWarning(warning, 'SentHandleNotReceivedWarning');
      }
      this.#goOn();
    } else {
      // After the messages before it, which may bring the sockets that it asks about.
      process.nextTick(() => this.#lent.receive(message));
    }
  }

  /** @param {{type: string, msg: unknown, key?: string}} message */
  #take({ type, msg, key }) {
    const fd = this.#socket._handle.takeDescriptor();
    const handle = fd < 0 ? fd : open(fd);
    const hasArrived = typeof handle !== 'number';
    this.#line.write({ cmd: hasArrived ? 'NODE_HANDLE_ACK' : 'NODE_HANDLE_NACK' });
    if (!hasArrived) return;

    const announce = (/** @type {unknown} */ made) => this.#line.announce(msg, made);
    if (type === 'net.Server') {
      const server = new Server();
      server.listen(handle, () => announce(server));
    } else if (type === 'net.Socket') {
      const socket = new Socket({ handle });
      if (key) this.#lent.borrow(key, socket);
      process.nextTick(announce, socket);
    } else {
      process.nextTick(announce, handle);
    }
  }

  /** @param {() => void} callback once all has been sent */
  whenIdle(callback) {
    if (this.#underWay) this.#onIdle = callback;
    else callback();
  }

  /** The other side has gone. */
  end() {
    const error = codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');
    for (const { conclude } of this.#waiting.splice(0)) process.nextTick(conclude, error);
    this.#goOn();
    this.#lent.end();
  }
}

module.exports = { HandlePassing };
