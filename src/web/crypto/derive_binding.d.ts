import type { Done } from './work_binding';

type Key = Uint8Array<ArrayBuffer>;

/** With a callback, these run on the thread pool and return nothing. */
export function pbkdf2(
  password: Uint8Array,
  salt: Uint8Array,
  size: number,
  iterations: number,
  digest: string,
  callback?: Done<Key>,
): Key;
export function scrypt(
  password: Uint8Array,
  salt: Uint8Array,
  size: number,
  cost: number,
  blockSize: number,
  parallelism: number,
  mostMemory: number,
  callback?: Done<Key>,
): Key;
