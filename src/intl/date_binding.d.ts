import type { Form, Formatted, Part } from './parts';

// A skeleton lists the fields to show, such as `yMd`. A pattern lays them out, such as `M/d/y`.
export function openPatterns(tag: string): object;
export function hourCycle(patterns: object): string;
export function patternForSkeleton(patterns: object, skeleton: string): string;
export function skeletonOf(pattern: string): string;

/** A style is 0 to 3 for full to short, and -1 for none. */
export function openStyled(tag: string, dateStyle: number, timeStyle: number): object;
export function openDate(tag: string, pattern: string): object;
export function patternOf(format: object): string;
export function openRange(tag: string, skeleton: string): object;
/** `zone` is ICU's name for it, and `rules` the system's, in the form of the variable `TZ`. */
export function openCalendar(tag: string, zone: string, rules: string): object;
export function formatDate<F extends Form>(
  format: object,
  calendar: object,
  time: number,
  form: F,
): Formatted<F>;
export function formatRange(range: object, calendar: object, start: number, end: number): Part[];

/** The first day, where Sunday is 1; and then for each day whether it is of the weekend. */
export function weekOf(calendar: object): [number, ...boolean[]];
/** ICU's own names, the locale's usual one first. */
export function calendars(tag: string, commonOnly: boolean): string[];
/** The empty region is the world. */
export function zones(region: string, canonicalOnly: boolean): string[];
export function canonicalZone(name: string): string | undefined;
