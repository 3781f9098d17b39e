/** `version` is 4, 6, or 0 for both; `status` is 0 or one of libuv's negative codes. */
export function lookup(
  name: string,
  version: number,
  flags: number,
  callback: (status: number, addresses: string[]) => void,
): void;
/** 4, 6, or 0 if the text is no address. */
export function ipVersion(text: string): number;

export const ADDRCONFIG: number;
export const ALL: number;
export const V4MAPPED: number;
