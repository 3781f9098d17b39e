import type { Key, Settings } from './key_binding';

/** With settings the input is a digest, and without them a whole message. */
export function sign(
  key: Key,
  settings: Settings | undefined,
  input: Uint8Array,
): Uint8Array<ArrayBuffer>;
export function verify(
  key: Key,
  settings: Settings | undefined,
  input: Uint8Array,
  signature: Uint8Array,
): boolean;

/** An ECDSA signature is two numbers: in DER, or as a pair of one size. This fills `pair`. */
export function derToPair(der: Uint8Array, pair: Uint8Array): void;
export function pairToDer(pair: Uint8Array): Uint8Array;
