export const ErrorEvent: typeof globalThis.ErrorEvent;
/** The URL of the page, or of the worker's script. */
export function currentUrl(): string;
/** The real path of the file that a URL of the page's origin names; `undefined` for a 404. */
export function findResource(url: string): string | undefined;
export function contentType(url: string): string;
