/** The output; or what went wrong, and then `status` has the format's code. */
export type Outcome = Uint8Array | string;

export interface Codec {
  feed(input: Uint8Array): void;
  /** Gives at most `size` bytes. If it gives that many, there may be more. */
  run(flush: number, size: number): Outcome;
  run(flush: number, size: number, callback: (outcome: Outcome) => void): void;
  tune(level: number, strategy: number): void;
  /** How much of the input is left. */
  readonly unused: number;
  readonly status: number;
}

/** codec.h lists the settings of each. */
export function createDeflate(
  compresses: boolean,
  settings: Int32Array,
  dictionary: Uint8Array,
): Codec;
export function createBrotli(
  compresses: boolean,
  settings: Int32Array,
  dictionary: Uint8Array,
): Codec;
export function createZstd(
  compresses: boolean,
  settings: Int32Array,
  dictionary: Uint8Array,
): Codec;
export function crc32(bytes: Uint8Array, soFar: number): number;

export const statuses: Record<string, number>;
export const constants: Record<string, number>;
