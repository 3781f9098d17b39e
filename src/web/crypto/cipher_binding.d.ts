export interface Cipher {
  /** Data that is authenticated, but not encrypted. */
  associate(bytes: Uint8Array): void;
  update(bytes: Uint8Array): Uint8Array<ArrayBuffer>;
  finish(): Uint8Array<ArrayBuffer>;
  /** Fills `tag`, once encryption has finished. */
  readTag(tag: Uint8Array): void;
  expectTag(tag: Uint8Array): void;
  setPadding(pads: boolean): void;
}

export interface CipherFacts {
  mode: string;
  keySize: number;
  ivSize: number;
  authenticates: boolean;
}

/** Includes old ciphers that OpenSSL knows by name, and refuses to start. */
export function cipherNames(): string[];
export function describeCipher(name: string): CipherFacts | undefined;
export function startCipher(
  name: string,
  encrypts: boolean,
  key: Uint8Array,
  iv: Uint8Array,
): Cipher;
