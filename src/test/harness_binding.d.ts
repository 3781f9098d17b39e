export interface Request {
  /** The files and folders of the command line. */
  paths: string[];
  runner?: string;
  /** A regular expression. */
  name?: string;
  /** The file to run. Without one, the files are to be found. */
  file?: string;
}

export function readRequest(): Request;
export function nameRunner(name: string): void;
export function addFile(path: string): void;

/** How the name of one of the runner's packages begins. */
export function addPackage(start: string): void;
/** Whether the innermost code on the stack is in one of those, and no test is under way. */
export function runnerMayExit(): boolean;

/** Whether this is an option of Node's that gyre lacks, and that a test can do without. */
export function isNeedlessOption(word: string): boolean;

/** Gives the test's key. `parent` is the key of the test that has started it, or 0. */
export function declare(name: string, parent: number): number;
/** Whether this run must do without the test, because that may end the process or never end. */
export function isLeftOut(key: number): boolean;
export function begin(name: string, key: number, parent: number): void;
export function end(message: string, key: number, status: number): void;
export const PASS: number, SKIP: number, FAIL: number;
export function skip(name: string, key: number): void;
export function failFile(message: string): void;
/** Ends the process. The reason is '' if nothing is wrong. */
export function stop(reason: string): never;
