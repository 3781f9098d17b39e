'use strict';
// cluster.Worker: what it is on both sides. Each adds its own `disconnect` and `destroy`.

const EventEmitter = require('../modules/events');
const { legacyBase, legacyClass } = require('../util/legacy_class');

class Worker extends legacyBase(EventEmitter) {
  /** @type {boolean | undefined} */
  exitedAfterDisconnect;

  /** @param {{id?: number, state?: string, process?: any}} [options] */
  constructor(options) {
    super();
    this.state = options?.state ?? 'none';
    this.id = options?.id ?? 0;
    if (!options?.process) return;
    this.process = options.process;
    for (const event of ['error', 'message']) {
      this.process.on(event, (/** @type {unknown[]} */ ...args) => this.emit(event, ...args));
    }
  }

  /** @param {string} [signal] */
  kill(signal) {
    this.destroy(signal);
  }

  /** @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  }

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  }

  isConnected() {
    return this.process.connected;
  }
}

module.exports = { Worker: legacyClass(Worker) };
