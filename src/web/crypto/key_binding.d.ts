import type { Done } from './work_binding';

type Bytes = Uint8Array<ArrayBuffer>;

/** A public key, or a private one with its public half. Its parts have OpenSSL's names. */
export interface Key {
  /** Such as `RSA`, `RSA-PSS`, `EC` or `ED25519`. */
  readonly type: string;
  readonly bits: number;
  /** Compares the public halves. */
  equals(other: Key): boolean;
  /** Big-endian, with no leading zeroes. */
  integer(name: string): Bytes | undefined;
  smallInteger(name: string): number | undefined;
  bytes(name: string): Bytes | undefined;
  text(name: string): string | undefined;
}

/** Names and values in turn. Before a part's name, `hex` says that its value is in that form. */
export type Settings = (string | number | bigint)[];

export function keyFromParts(type: string, parts: Settings): Key;
/** With a callback, this runs on the thread pool and returns nothing. */
export function generateKey(type: string, settings: Settings, callback?: Done<Key>): Key;
export function curveNames(): string[];
