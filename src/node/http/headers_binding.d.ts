/** Whether each character may stand in a header's name. */
export function fitsName(text: string): boolean;
/** The same for a value, which is converted to a string. */
export function fitsValue(value: unknown): boolean;
/**
 * The object `message.headers`, from names and values by turns. With `joinsAll`, no repeated header
 * is dropped.
 */
export function mergeHeaders(raw: string[], joinsAll: boolean): Record<string, string | string[]>;
