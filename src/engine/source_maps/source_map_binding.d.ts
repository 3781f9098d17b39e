/** Its lines and columns count from 0. Generated code that has no original lacks the last four. */
export interface Entry {
  generatedLine: number;
  generatedColumn: number;
  originalSource?: string;
  originalLine?: number;
  originalColumn?: number;
  name?: string;
}

export interface ParsedMap {
  /** The last entry at or before the place. */
  find(line: number, column: number): Entry | undefined;
}

/** The entries that come before the first fault in it. */
export function parseMap(payload: object): ParsedMap;

/** Whether `error.stack` uses source maps, and whether those of packages are loaded. */
export function setSupport(enabled: boolean, inPackages: boolean): void;

/**
 * The map of the `text` that was compiled under this name, if support was on then. `originals` are
 * its sources, as paths or URLs.
 */
export function visibleMapOf(
  name: string,
): { json: string; originals: string[]; text: string } | undefined;

/**
 * Where a place of compiled code came from, and all the text of that file, or '' if it is not at
 * hand. Lines and columns count from 1.
 */
export function originalAt(
  file: string,
  line: number,
  column: number,
): { file: string; line: number; column: number; text: string } | undefined;

/**
 * Keeps the map of a transform, and gives the comment to end `code` with.
 * @param offsets pairs of an offset into `code` and one into `original`, in the order of the former
 */
export function mapTransform(code: string, original: string, offsets: Uint32Array): string;

/** Makes the error one about a place in a text, as the engine's own syntax errors are. */
export function placeError<T>(
  error: T,
  name: string,
  text: string,
  line: number,
  column: number,
): T;
