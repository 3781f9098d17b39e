export const host: 'node' | 'node10' | 'browser';
export const webHost: import('./web_host').WebHost;
export const isMainThread: boolean;
/** Whether time and random numbers are made up. */
export const isVirtual: boolean;
/** Whether the embedder takes the output, so that descriptors 1 and 2 are not the program's. */
export const isOutputCaptured: boolean;
/** Milliseconds since the epoch at which `now()` was 0. */
export function timeOrigin(): number;
/** `performance.now()`. */
export function now(): number;
export function write(stream: 1 | 2, data: string | Uint8Array): void;
/** Returns 0 or a negative errno. Unlike `write`, it does not end a page whose output is a closed pipe. */
export function tryWrite(stream: 1 | 2, data: string | Uint8Array): number;
/**
 * Secure, except in a run whose files are private. A search is told if the program asked for them.
 */
export function fillRandom(bytes: Uint8Array, isForProgram?: boolean): void;
/**
 * An ordinary task. Node runs it in the poll phase. A function that the callback returns is called
 * after the microtasks, and so on.
 */
export function queueTask(callback: () => void): void;
export function queueMicrotask(callback: () => void): void;
/** A timer that scripts cannot clear. On Node it does not hold the loop. */
export function startHiddenTimer(callback: () => void, delay: number): void;
/** Treats `error` as uncaught, now. */
export function reportError(error: unknown): void;
/** These tell an observer what it cannot see: see `Notice` in engine_hooks.h. */
export function noteListener(emitter: object, type: string | symbol): void;
export function noteRelay(): void;
/** Throws if the embedder has left this access out. */
export function requireAccess(access: 'files' | 'network' | 'processes', api: string): void;
/** A built-in module whose id is only known at run time; `undefined` if there is none. */
export function requireBuiltin(id: string): any;
/** The ids of all built-in modules. */
export function builtinIds(): string[];
