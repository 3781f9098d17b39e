/**
 * Calls back first in the next check phase. A function that the callback returns is called after
 * the microtasks, and so on.
 */
export function queueBeforeImmediates(callback: () => unknown): void;
