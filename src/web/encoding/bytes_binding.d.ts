export type Encoding = 'utf8' | 'latin1' | 'ascii' | 'hex' | 'base64' | 'base64url' | 'utf16le';

export function encode(text: string, encoding: Encoding): ArrayBuffer;
/** Writes as many whole characters as fit, and returns the number of bytes. */
export function encodeInto(
  text: string,
  encoding: Encoding,
  target: Uint8Array,
  start: number,
  end: number,
): number;
export function utf8Length(text: string): number;
export function decode(bytes: Uint8Array, encoding: Encoding, start?: number, end?: number): string;
export function compare(a: Uint8Array, b: Uint8Array): -1 | 0 | 1;
/** The first match that starts at or after `from`, or -1. */
export function findFirst(haystack: Uint8Array, needle: Uint8Array, from: number): number;
/** The last match that starts at or before `from`, or -1. */
export function findLast(haystack: Uint8Array, needle: Uint8Array, from: number): number;
