export function queueWindowMessage(data: unknown, ports: unknown[] | undefined): void;
/** Calls back after a round trip to the browser's own process, with the stack counted as empty. */
export function queueTraversal(callback: () => void): void;
/** Whether the page's `load` and `pageshow` events are over. */
export function hasLoaded(): boolean;
export const PopStateEvent: typeof globalThis.PopStateEvent;
export const HashChangeEvent: typeof globalThis.HashChangeEvent;
