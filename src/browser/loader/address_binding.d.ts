export const ORIGIN: string;
/** The URL of the page, or of the worker's script. */
export function currentUrl(): string;
/** What relative references start from: that URL, unless the page has a `<base>`. */
export function baseUrl(): string;
/** The real path of the file that a URL of the page's origin names; `undefined` for a 404. */
export function findResource(url: string): string | undefined;
export function readScript(path: string): string;
export function contentType(url: string): string;
export function setCurrentUrl(url: string): void;
