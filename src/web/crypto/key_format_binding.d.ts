import type { Key } from './key_binding';

export type Reader = (bytes: Uint8Array, passphrase?: Uint8Array) => Key;

export const readPrivatePem: Reader;
export const readPublicPem: Reader;
export const readCertificatePem: Reader;
export const readPrivateDer: Reader;
export const readEncryptedDer: Reader;
export const readPublicDer: Reader;
export const readPublicRsaDer: Reader;

/** A structure is `SubjectPublicKeyInfo`, `PrivateKeyInfo` or `type-specific`. */
export function writeKey(
  key: Key,
  isPrivate: boolean,
  asPem: boolean,
  structure: string,
  cipher?: string,
  passphrase?: Uint8Array,
): Uint8Array<ArrayBuffer>;
