/** Gives an error that the engine itself threw the `stack` that V8 would. Returns its argument. */
export function completeStack<T>(error: T): T;

export function isPending(promise: Promise<unknown>): boolean;
export function isRejected(promise: Promise<unknown>): boolean;
/** The value or the reason. It takes no job, and does not count as handling a rejection. */
export function resultOf(promise: Promise<unknown>): any;

/** Whether `answerBacklogs` of async_generators.js is called after each promise job. */
export function watchBacklogs(watching: boolean): void;
