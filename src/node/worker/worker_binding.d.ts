import type { Port } from '../../web/messaging/messaging_binding';

/** Adds a listener that gets a value, and not its event. */
export function addRawListener(port: Port, type: string, listener: Function, once: boolean): void;
/** Calls such listeners with `value`, and the others with a MessageEvent or a CustomEvent. */
export function emit(port: Port, type: string, value: unknown): void;
/** False once the port has emitted 'close'. */
export function isActive(port: Port): boolean;
/** True from the call of close() on. */
export function isClosing(port: Port): boolean;
export function receiveMessage(port: Port): { message: unknown } | undefined;
/** Runs a worker's program: the file at `path`, or else `text` under that name. */
export function runMain(path: string, text: string | undefined, hasOptions: boolean): void;
/** 1, or 2 if the next word is its value; 0 if gyre has no such option. */
export function wordsOfOption(word: string): number;
/** The words of a NODE_OPTIONS, unless a quote is not closed. */
export function splitOptions(text: string): string[] | undefined;
