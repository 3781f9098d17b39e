export const console: Console;
/** From now on, what the console prints there goes through `process.stdout` or `process.stderr`. */
export function useProcessStream(stream: 1 | 2): void;
/** Whether that was asked for, or only that stream can tell whether to use colours. */
export function needsProcessStream(stream: 1 | 2): boolean;
/** Within a group, every line is left to the console's JavaScript. */
export function setIndented(isIndented: boolean): void;
