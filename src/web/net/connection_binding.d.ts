/**
 * Lives until it is closed, and calls nothing after that. A status is 0 or a negative code.
 * `onread` may return a function, which is called once the microtasks have run, and may do the same.
 */
export interface Connection {
  /** A status; or IN_PROGRESS, and then the next write must wait for `onfinished`. */
  write(bytes: Uint8Array): number;
  readStart(): unknown;
  readStop(): unknown;
  ref(): void;
  unref(): void;
  close(): void;

  onread?: (chunk: Uint8Array) => unknown;
  /** With END_OF_FILE or an error. */
  onend?: (status: number) => void;
  onfinished?: (status: number) => void;
}

export interface PlainConnection extends Connection {
  /** See socket_forbid_delays(). */
  forbidDelays(): void;
}

/** `onfinished` will tell whether it has connected. A number is a failure that is known at once. */
export function connect(numericAddress: string, port: number): PlainConnection | number;
export function describeError(status: number): string;

export const IN_PROGRESS: number;
export const END_OF_FILE: number;
