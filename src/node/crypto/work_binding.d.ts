/** `undefined` if OpenSSL refused the parameters. */
export type Key = Uint8Array | undefined;

/** With a callback, these run on the thread pool and return nothing. */
export function pbkdf2(
  password: Uint8Array,
  salt: Uint8Array,
  size: number,
  iterations: number,
  digest: string,
  callback?: (key: Key) => void,
): Key;
export function scrypt(
  password: Uint8Array,
  salt: Uint8Array,
  size: number,
  cost: number,
  blockSize: number,
  parallelism: number,
  mostMemory: number,
  callback?: (key: Key) => void,
): Key;
export function answerByPool(callback: () => void): void;
