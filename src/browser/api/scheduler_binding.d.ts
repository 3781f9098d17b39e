/** What `scheduler.yield()` inherits. The engine carries it from a task to the jobs that it queues. */
export interface Context {
  priority?: string;
  signal?: AbortSignal;
}

/**
 * `rank` is a `Priority` of state.h. What the callback returns is called after the microtasks.
 * Gives an id for the two functions below.
 */
export function postTask(callback: () => () => void, rank: number, delay: number): number;
export function cancelTask(id: number): void;
export function moveTask(id: number, rank: number): void;

export function taskContext(): Context | undefined;
/** Gives the one that it replaces. */
export function swapTaskContext(context: Context | undefined): Context | undefined;
