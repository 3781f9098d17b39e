/** The arguments of a call of `emit`. */
export type Emitted = [type: string | symbol, ...args: unknown[]];

/**
 * Makes the method `emit`. It calls `beforeError` ahead of the listeners of an 'error' event. If the
 * emitter's property `capturesKey` is true, it calls `capture` with each object that a listener
 * returns. Both have the emitter as `this`.
 */
export function createEmit(
  beforeError: (emitted: Emitted) => void,
  capture: (emitted: Emitted, result: object) => void,
  capturesKey: symbol,
): (...emitted: Emitted) => boolean;

/** Set by `emitter.js`, so that gyre can tell whether a program has replaced the method. */
export let originals: { emit: Function };
