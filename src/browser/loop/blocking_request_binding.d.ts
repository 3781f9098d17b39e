export const hasServer: boolean;
/** All that the page's server sends before it closes the connection; `undefined` on a failure. */
export function askServer(request: Uint8Array): Uint8Array | undefined;
