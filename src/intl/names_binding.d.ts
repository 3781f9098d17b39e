// A width is 0 for long, 1 for short and 2 for narrow. A code with no name gives undefined.

/** With `useCodes`, a code stands in for a name that is missing. */
export function openNames(tag: string, long: boolean, dialects: boolean, useCodes: boolean): object;
export function language(names: object, tag: string): string | undefined;
export function region(names: object, code: string): string | undefined;
export function script(names: object, code: string): string | undefined;
export function calendar(names: object, code: string): string | undefined;
/** A currency has one name, in every width. */
export function currency(tag: string, code: string): string | undefined;
/** `patterns` is from date_binding. */
export function dateField(patterns: object, field: string, width: number): string | undefined;
