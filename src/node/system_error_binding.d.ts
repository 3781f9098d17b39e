export function errorName(errno: number): string;
export function errorMessage(errno: number): string;
/** libuv's negative codes, by name. */
export const codes: Record<string, number>;
/** gyre's own code, for a connection that a simulated run has refused to make. */
export const LEAVES_MACHINE: number;
