/** The engine's number for the value's class; 0 for a primitive. */
export function classOf(value: unknown): number;
/** The state is 0 when pending, 1 when fulfilled and 2 when rejected. */
export function promiseDetails(promise: Promise<unknown>): [state: number, result: unknown];
/** The caller has checked the class. Both are null once the proxy is revoked. */
export function proxyDetails(proxy: object): [target: object | null, handler: object | null];
/**
 * For an iterator of a Map or a Set; the caller has checked the class. The kind is 0 for keys, 1 for
 * values and 2 for entries. Two iterators that have come equally far have the same position.
 */
export function iteratorDetails(
  iterator: object,
): [collection: any, kind: number, position: number];
export function nonIndexKeys(array: object, onlyEnumerable: boolean): (string | symbol)[];
