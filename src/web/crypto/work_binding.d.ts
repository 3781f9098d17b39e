// Quick work is done on the loop's thread, and only its answer takes the thread pool's way. These
// differ in the name that a trace shows.
export function afterRandomFill(callback: () => void): void;
export function afterGenerateKey(callback: () => void): void;
export function afterHkdf(callback: () => void): void;
export function afterSign(callback: () => void): void;
export function afterVerify(callback: () => void): void;
export function afterSubtle(callback: () => void): void;

export type Done<T> = (error: unknown, result?: T) => void;
