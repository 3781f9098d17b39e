/** Names and values that have been checked. A value may be an array. */
export type Entries = [string, unknown][];

/**
 * Sets the message's `_header` to its whole head, and its fields that say how the body is sent.
 * Returns whether one of the entries is Expect.
 */
export function fixHead(message: object, firstLine: string, entries?: Entries | null): boolean;
/** A line for each value. Those of a lower-case name in `unique` share one. */
export function formatHeaders(entries: Entries, unique?: Set<string> | null): string;
