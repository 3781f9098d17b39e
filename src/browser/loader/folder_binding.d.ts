/**
 * Calls back, from a task, with whether the URL names a file of the page's folder. A function that
 * the callback returns is called after the microtasks.
 */
export function find(url: string, callback: (found: boolean) => void): void;
/** The same with the file's contents, or `false`. */
export function read(url: string, callback: (contents: Uint8Array | false) => void): void;
export function readNow(url: string): Uint8Array | false;
/** Only takes the time of a request: a browser keeps its blobs in another process. */
export function awaitBlob(url: 'blob:', callback: () => void): void;
