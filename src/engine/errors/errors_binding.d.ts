export interface Site {
  file: string;
  line: number;
  column: number;
  /** The bytes of the token that a syntax error is about; otherwise 0. */
  size: number;
}

/** The program's last `throw` of this value, or else where in the program it was made. */
export function siteOf(value: unknown): Site | undefined;
/** Whether the code that is calling into gyre came from `eval` or `new Function`. */
export function isCalledByEval(): boolean;
/** Where in the program an error was made. */
export function originOf(value: unknown): Site | undefined;
/** Sets that origin, for an error about a text that is not running. Any other value is left alone. */
export function placeError(error: unknown, file: string, line: number, column: number): void;
