/** The text that the embedder's loader has for this name, without its byte order mark. */
export function askLoader(name: string): string | undefined;

/** `JSON.parse`, but its error has a place in the file `name`. */
export function parseJson(name: string, text: string): unknown;
