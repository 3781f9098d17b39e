/** 0 on the main thread. */
export const threadId: number;
/**
 * Starts a thread, whose first task calls `start(value)` of the built-in module `entry` with a clone
 * of `value`. What the thread sends through the ports in `transfer` arrives in order, and before
 * `onExit` is called. A `memoryLimit` of 0 bytes is the runtime's own. Returns the thread's id.
 */
export function startThread(
  entry: string,
  value: unknown,
  transfer: unknown[],
  memoryLimit: number,
  onExit: (code: number, ranOutOfMemory: boolean) => void,
  stackBytes?: number,
): number;
/** These two do nothing to a thread that has exited. */
export function terminate(id: number): void;
export function setReferenced(id: number, referenced: boolean): void;
/** Between a thread's end, `age` milliseconds ago, and its `onExit`. */
export function outcomeOf(
  id: number,
): { code: number; ranOutOfMemory: boolean; age: number } | undefined;
/** In a browser's worker: ends the thread after the running task. */
export function closeThread(): void;
/** See worker_next_towards() in worker.h. */
export function nextThreadTowards(id: number): number;
