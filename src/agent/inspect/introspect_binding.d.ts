/** The engine's number for the value's class; 0 for a primitive. */
export function classOf(value: unknown): number;
/** The name of the class that an object had when its prototype was set to null. */
export function formerClassName(object: object): string | undefined;
/** To make a promise only to learn this would show in async hooks. */
export const PROMISE_CLASS: number;
export const ARGUMENTS_CLASS: number;
/** Of `arguments` in code that is not strict. */
export const MAPPED_ARGUMENTS_CLASS: number;
/** The state is 0 when pending, 1 when fulfilled and 2 when rejected. */
export function promiseDetails(promise: Promise<unknown>): [state: number, result: unknown];
/** The caller has checked the class. Both are null once the proxy is revoked. */
export function proxyDetails(proxy: object): [target: object | null, handler: object | null];
/** A second iterator at the same place in a Map or a Set, and whether it gives pairs. */
export function copyIterator(iterator: object): [copy: Iterable<any>, ofEntries: boolean];
export function nonIndexKeys(array: object, onlyEnumerable: boolean): (string | symbol)[];
