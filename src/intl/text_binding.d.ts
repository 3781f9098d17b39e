// A granularity, type, width or unit is its index in the caller's list of them.
import type { Form, Formatted } from './parts';

export function changeCase(tag: string, text: string, upper: boolean): string;

export function openSegmenter(tag: string, granularity: number): object;
/** For each segment, twice the index of its end, plus 1 if it is like a word. */
export function segmentEnds(segmenter: object, text: string): number[];

export function openList(tag: string, type: number, width: number): object;
export function formatList<F extends Form>(
  list: object,
  joined: string,
  lengths: Int32Array,
  form: F,
): Formatted<F>;

export function openRelative(tag: string, width: number): object;
export function formatRelative<F extends Form>(
  format: object,
  n: number,
  unit: number,
  numeric: boolean,
  form: F,
): Formatted<F>;
