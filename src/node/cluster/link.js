'use strict';
// The messages between a cluster's primary and one worker. They share the channel with the
// program's own, which never sees them.

const COMMAND = 'NODE_CLUSTER';

/** @typedef {(message: any, handle?: any) => void} Receiver */

class Link {
  #other;
  #sent = 0;
  /** @type {Map<number, Receiver>} */
  #awaited = new Map();

  /**
   * @param {any} other a ChildProcess, or in a worker `process`
   * @param {Record<string, Receiver>} receivers by the `act` of a message
   */
  constructor(other, receivers) {
    this.#other = other;
    other.on('internalMessage', (/** @type {any} */ message, /** @type {unknown} */ handle) => {
      if (message.cmd !== COMMAND) return;
      const receive = this.#awaited.get(message.replyTo) ?? receivers[message.act];
      this.#awaited.delete(message.replyTo);
      receive?.(message, handle);
    });
  }

  /**
   * @param {object} message
   * @param {unknown} [handle]
   * @param {Receiver} [onReply] gets no message if the channel has closed
   */
  send(message, handle, onReply) {
    if (!this.#other.connected) return onReply?.(undefined);
    const id = ++this.#sent;
    if (onReply) this.#awaited.set(id, onReply);
    this.#other.send({ ...message, cmd: COMMAND, id }, handle, () => {});
  }

  /** The channel has closed. */
  end() {
    const awaited = [...this.#awaited.values()];
    this.#awaited.clear();
    for (const onReply of awaited) onReply(undefined);
  }

  /**
   * @param {{id: number}} request
   * @param {object} [message]
   * @param {unknown} [handle]
   */
  reply(request, message, handle) {
    this.send({ ...message, replyTo: request.id }, handle);
  }
}

module.exports = { Link };
