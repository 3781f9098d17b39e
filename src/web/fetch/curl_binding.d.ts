/** Called from tasks: with the head, with each piece of the body, and last with an 'end'. */
export type Listener = (...news: ['head' | 'data', Uint8Array] | ['end', failure?: string]) => void;

/** `headers` are "name: value" lines, each ending in a line feed. Returns the transfer's id. */
export function begin(
  url: string,
  method: string,
  headers: Uint8Array,
  body: Uint8Array | null,
  listener: Listener,
): number;
/** These two do nothing to a transfer that has ended. A paused one does not hold the loop. */
export function setPaused(id: number, paused: boolean): void;
export function cancel(id: number): void;
