export interface Digest {
  update(bytes: Uint8Array): void;
  copy(): Digest;
  /** Only SHAKE gives more than one size. */
  canGive(size: number): boolean;
  finish(size?: number): Uint8Array<ArrayBuffer>;
}

/** An unknown algorithm throws ERR_CRYPTO_INVALID_DIGEST. */
export function startHash(algorithm: string): Digest;
export function startHmac(algorithm: string, key: Uint8Array): Digest;
export function equalInFixedTime(a: Uint8Array, b: Uint8Array): boolean;
/** The one that gyre was built with. */
export const opensslVersion: string;
