/** By `performance.now()`; -1 while the main script runs. */
export function loopStart(): number;
/** The milliseconds that the poll phase has waited. */
export function idleTime(): number;
/** All the other milliseconds of this thread. Reading it does not move a virtual clock. */
export function busyTime(): number;
/** In milliseconds, for one of this thread's workers, while its loop runs. */
export function timesOfWorker(id: number): { idle: number; active: number } | undefined;
