'use strict';
// The message channel between a parent and a forked child. Its bytes are Node's, so either side
// may be Node.

const { codedError, invalidArgType, missingArgs } = require('../../agent/errors');
const { validateObject } = require('../../agent/validate');
const process = require('../modules/process');
const { Socket, openDescriptor } = require('../net/socket');

/** send() returns false once this much is waiting to be written. */
const BACKLOG_LIMIT = 128 * 1024;
/** Node's own messages, about the sockets and servers that are sent. */
const PASSING_COMMAND = /^NODE_(HANDLE|SOCKET_)/;

/** One JSON text on each line. It has the shape of ../v8/messages.js, which is 'advanced'. */
const JSON_LINES = {
  encode: (/** @type {unknown} */ message) => `${JSON.stringify(message)}\n`,
  createDecoder() {
    let unfinishedLine = '';
    return (/** @type {string} */ text) => {
      const lines = text.split('\n');
      lines[0] = unfinishedLine + lines[0];
      unfinishedLine = /** @type {string} */ (lines.pop());
      return lines.map((line) => JSON.parse(line));
    };
  },
};

/** @param {unknown} message */
function validateMessage(message) {
  const types = ['string', 'object', 'number', 'boolean'];
  if (message === undefined) throw missingArgs('message');
  if (!types.includes(typeof message)) throw invalidArgType('message', types, message);
}

class Channel {
  #target;
  #socket;
  #encode;
  /** @type {[message: unknown, handle: unknown][]} What came before any listener. */
  #unheard = [];
  #isRefChosen = false;
  /** @type {import('./handles').HandlePassing | undefined} */
  #madePassing;

  /**
   * Gives `target` its `send`, `disconnect`, `connected` and `channel`.
   * @param {any} target a ChildProcess, or `process`
   * @param {import('../net/stream_binding').StreamHandle} handle
   * @param {string | undefined} serialization
   * @param {() => void} [onEnd] the other side has closed the channel
   */
  constructor(target, handle, serialization, onEnd) {
    const isAdvanced = serialization === 'advanced';
    const { createDecoder, encode } = isAdvanced ? require('../v8/messages') : JSON_LINES;
    const decode = createDecoder();
    this.#encode = encode;
    this.#target = target;
    handle.expectDescriptors();
    this.#socket = new Socket({
      handle,
      encoding: isAdvanced ? null : 'utf8',
      allowHalfOpen: true,
    });
    this.#socket.on('data', (/** @type {any} */ chunk) => {
      for (const message of decode(chunk)) {
        if (!PASSING_COMMAND.test(message?.cmd)) process.nextTick(() => this.#announce(message));
        else this.#passing.receive(message);
      }
    });
    const end = () => {
      this.#madePassing?.end();
      if (target.connected) target.disconnect();
      onEnd?.();
    };
    this.#socket.on('end', end).on('error', end);

    target.channel = this;
    target.connected = true;
    target.send = this.#send.bind(this);
    target.disconnect = this.#disconnect.bind(this);
    target.on('newListener', (/** @type {string} */ event) => {
      if (event !== 'message' || this.#unheard.length === 0) return;
      process.nextTick(() => this.#unheard.splice(0).forEach((each) => this.#announce(...each)));
    });
  }

  get #passing() {
    return (this.#madePassing ??= new (require('./handles').HandlePassing)(this.#socket, {
      write: (message, callback) => this.#write(message, callback),
      announce: (message, handle) => this.#announce(message, handle),
    }));
  }

  /**
   * @param {any} message
   * @param {unknown} [handle]
   */
  #announce(message, handle) {
    const isInternal = /^NODE_./.test(message?.cmd);
    const isHeard = this.#target.emit(isInternal ? 'internalMessage' : 'message', message, handle);
    if (!isHeard && !isInternal) this.#unheard.push([message, handle]);
  }

  /**
   * @param {unknown} message
   * @param {(error: Error | null) => void} [callback]
   */
  #write(message, callback) {
    this.#socket.write(this.#encode(message), callback);
    return this.#socket.writableLength < BACKLOG_LIMIT;
  }

  /**
   * @param {unknown} message
   * @param {any[]} rest a handle, options and a callback
   */
  #send(message, ...rest) {
    const callback = rest.find((each) => typeof each === 'function');
    const [handle, options] = callback ? rest.slice(0, rest.indexOf(callback)) : rest;
    if (options !== undefined) validateObject(options, 'options');
    /** @param {Error | null} error */
    const conclude = (error) => {
      if (callback) callback(error);
      else if (error) this.#target.emit('error', error);
    };
    if (!this.#target.connected) {
      process.nextTick(conclude, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    validateMessage(message);
    if (!handle && !this.#madePassing) return this.#write(message, conclude);
    return this.#passing.send({ message, handle, keepOpen: options?.keepOpen, conclude });
  }

  #disconnect() {
    const target = this.#target;
    if (!target.connected) {
      const message = 'IPC channel is already disconnected';
      target.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', message));
      return;
    }
    target.connected = false;
    target.channel = null;
    const close = () => {
      if (this.#socket.writableLength > 0) this.#socket.destroySoon();
      else this.#socket.destroy();
      target.emit('disconnect');
    };
    if (this.#madePassing) this.#madePassing.whenIdle(() => process.nextTick(close));
    else process.nextTick(close);
  }

  /** The channel keeps the process alive while it has listeners, until ref() or unref(). */
  refWhileListenedTo() {
    const target = this.#target;
    /** @param {number} coming */
    const update = (coming) => {
      const count = coming + target.listenerCount('message') + target.listenerCount('disconnect');
      if (!this.#isRefChosen) this.#socket[count > 0 ? 'ref' : 'unref']();
    };
    target.on('removeListener', () => update(0));
    target.on('newListener', (/** @type {string} */ event) => {
      if (event === 'message' || event === 'disconnect') update(1);
    });
    update(0);
  }

  ref() {
    this.#isRefChosen = true;
    this.#socket.ref();
  }

  unref() {
    this.#isRefChosen = true;
    this.#socket.unref();
  }

  get fd() {
    return this.#socket._handle?.fd;
  }
}

/**
 * What a child's environment tells it of its channel.
 * @param {number} fd
 * @param {string} [serialization]
 */
function channelVariables(fd, serialization = 'json') {
  return [`NODE_CHANNEL_FD=${fd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
}

/** @param {any} child this process */
function connectToParent(child) {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: mode } = child.env;
  delete child.env.NODE_CHANNEL_FD;
  delete child.env.NODE_CHANNEL_SERIALIZATION_MODE;
  new Channel(child, openDescriptor(Number(fd)), mode).refWhileListenedTo();
  if (child.env.NODE_UNIQUE_ID) require('../modules/cluster');
}

module.exports = { Channel, channelVariables, connectToParent };
