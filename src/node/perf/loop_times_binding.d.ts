/** By `performance.now()`; -1 while the main script runs. */
export function loopStart(): number;
/** The milliseconds that the poll phase has waited. */
export function idleTime(): number;
