export function openDecoder(encoding: string): object;
/** Bytes that are not valid become U+FFFD, or if that is fatal, the result is `undefined`. */
export function decode(
  decoder: object,
  bytes: Uint8Array,
  isLast: boolean,
  isFatal: boolean,
): string | undefined;
