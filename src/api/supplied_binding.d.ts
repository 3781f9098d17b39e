/** The text that the embedder's loader has for this name, without its byte order mark. */
export function askLoader(name: string): string | undefined;
/** The function that `text` is the body of. */
export function compileCommonJs(name: string, text: string): Function;
