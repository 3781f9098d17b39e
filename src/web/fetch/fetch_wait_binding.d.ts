/** Keeps the loop alive until `endWait` is given the result. */
export function beginWait(url: string): ArrayBuffer;
/** May be called more than once. */
export function endWait(wait: ArrayBuffer): void;
