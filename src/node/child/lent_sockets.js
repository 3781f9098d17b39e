'use strict';
// A server still counts the connections that it has sent to another process, and closes only after
// them. So the two sides of a channel ask each other about them, by a key for each server.

/** @typedef {{cmd: string, key?: string, count?: number}} Message */

/** The other process, as one server sees it. */
class Borrower {
  /** @type {Record<string, ((count: number) => void)[]>} By the command of the answer. */
  #questions = { NODE_SOCKET_COUNT: [], NODE_SOCKET_ALL_CLOSED: [] };
  #ask;

  /**
   * @param {any} server
   * @param {(cmd: string) => void} ask
   */
  constructor(server, ask) {
    this.server = server;
    this.#ask = ask;
    server._borrowers.add(this);
  }

  /** @returns {Promise<number>} */
  count() {
    this.#ask('NODE_SOCKET_GET_COUNT');
    return new Promise((resolve) => this.#questions.NODE_SOCKET_COUNT.push(resolve));
  }

  whenAllClosed() {
    this.#ask('NODE_SOCKET_NOTIFY_CLOSE');
    return new Promise((resolve) => this.#questions.NODE_SOCKET_ALL_CLOSED.push(resolve));
  }

  /** @param {Message} answer */
  receive({ cmd, count = 0 }) {
    for (const resolve of this.#questions[cmd]?.splice(0) ?? []) resolve(count);
  }

  end() {
    this.server._borrowers.delete(this);
    for (const cmd in this.#questions) this.receive({ cmd });
  }
}

class LentSockets {
  #write;
  /** @type {Map<string, Borrower>} For this process's servers. */
  #borrowers = new Map();
  /** @type {Map<string, {count: number, isAwaited?: boolean}>} From those of the other. */
  #borrowed = new Map();

  /** @param {(message: Message) => void} write */
  constructor(write) {
    this.#write = write;
  }

  /**
   * Returns the key of its server.
   * @param {any} socket
   * @param {boolean} [keepOpen]
   */
  lend(socket, keepOpen) {
    const { server } = socket;
    const key = server._connectionKey;
    if (this.#borrowers.get(key)?.server !== server) {
      this.#borrowers.get(key)?.end();
      this.#borrowers.set(key, new Borrower(server, (cmd) => this.#write({ cmd, key })));
    }
    if (!keepOpen) {
      socket._server = null;
      server._connections--;
    }
    return key;
  }

  /**
   * @param {string} key
   * @param {any} socket
   */
  borrow(key, socket) {
    const held = this.#heldOf(key);
    held.count++;
    socket.once('close', () => {
      held.count--;
      this.#reportIfAllClosed(key);
    });
  }

  /** @param {Message} message */
  receive(message) {
    const { cmd, key = '' } = message;
    if (cmd === 'NODE_SOCKET_GET_COUNT') {
      this.#write({ cmd: 'NODE_SOCKET_COUNT', key, count: this.#heldOf(key).count });
    } else if (cmd === 'NODE_SOCKET_NOTIFY_CLOSE') {
      this.#heldOf(key).isAwaited = true;
      this.#reportIfAllClosed(key);
    } else {
      this.#borrowers.get(key)?.receive(message);
    }
  }

  end() {
    for (const borrower of this.#borrowers.values()) borrower.end();
  }

  /** @param {string} key */
  #heldOf(key) {
    const held = this.#borrowed.get(key) ?? { count: 0 };
    this.#borrowed.set(key, held);
    return held;
  }

  /** @param {string} key */
  #reportIfAllClosed(key) {
    const { count, isAwaited } = this.#heldOf(key);
    if (count > 0 || !isAwaited) return;
    this.#borrowed.delete(key);
    this.#write({ cmd: 'NODE_SOCKET_ALL_CLOSED', key });
  }
}

module.exports = { Borrower, LentSockets };
