export function errorName(errno: number): string;
export function errorMessage(errno: number): string;
/** libuv's negative codes, by name. */
export const codes: Record<string, number>;
