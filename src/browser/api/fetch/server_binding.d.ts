/** Where the page's server listens; `undefined` if there is none. */
export const serverAddress: { host: string; port: number } | undefined;

// See browser/loop/exchanges.h. An exchange that is closed calls nothing more.
export function openExchange(name: string): number;
export function sendPart(exchange: number, onArrival: () => void): void;
export function closeExchange(exchange: number): void;
