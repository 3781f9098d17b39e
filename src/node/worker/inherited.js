'use strict';
// What this thread has from the one that started it, and its ways to those that it has started.

/**
 * @typedef {import('./message_port').Port} Port
 * @typedef {{parentPort: Port, control: Port, environmentData: Map<unknown, unknown>}} Handover
 * @typedef {import('./options').Launch & Handover & {timeZone: string, hasOptions: boolean}} Inheritance
 */

module.exports = {
  /** @type {Inheritance | undefined} Set before a worker's program loads. */
  inherited: undefined,
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
  /** @type {Map<number, Port>} The control port of each of this thread's workers, by its id. */
  workerControls: new Map(),
};
