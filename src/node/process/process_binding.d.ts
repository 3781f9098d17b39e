/** What follows the script on the command line. */
export function scriptArguments(): string[];
/** Node's own options on the command line. */
export function nodeOptions(): string[];
export function gc(): void;
/** As `NAME=value`. */
export function environment(): string[];
/** As it was given; empty for text without a file. */
export function mainPath(): string;
/** That of `-e` or `-p`; empty if there is none. */
export function evalText(): string;
/** As the process was started: its `argv[0]`. */
export function programName(): string;
export function execPath(): string;
export function cwd(): string;
/** Returns 0 or a negative errno. */
export function chdir(path: string): number;
export function umask(mask: number | undefined): number;
export function setExitCode(code: number): void;
/** Ends this thread's script. */
export function stop(): never;
/** Treats `error` as an uncaught exception that came from a promise. */
export function reportRejection(error: unknown): void;
/** True if the embedder takes an error that no script has handled. */
export function handOverUncaught(error: unknown): boolean;
export function nanoseconds(): bigint;
export function getActiveResourcesInfo(): string[];
export function getpid(): number;
export function getppid(): number;
export function getuid(): number;
export function getgid(): number;
export function geteuid(): number;
export function getegid(): number;
export const arch: string;
export const gyreVersion: string;
/** Whether `child_process.fork` started this process. */
export function hasParentChannel(): boolean;
/** Those that gyre honours in NODE_OPTIONS. */
export function environmentOptions(): string[];
