export type UncaughtError = [message: string, filename: string, line: number, column: number];

/** The real path of the origin's root. */
export function pageFolder(): string;
/** In a new worker: gives it its address, and has `onError` told of each error it leaves uncaught. */
export function enterWorker(
  folder: string,
  url: string,
  onError: (...error: UncaughtError) => void,
): void;
/** Fires an ErrorEvent at `worker`; unless that is cancelled, the error is this thread's own. */
export function forwardError(worker: EventTarget, ...error: UncaughtError): void;
