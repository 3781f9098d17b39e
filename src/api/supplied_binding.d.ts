/** The text that the embedder's loader has for this name, without its byte order mark. */
export function askLoader(name: string): string | undefined;
