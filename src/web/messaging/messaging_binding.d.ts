export interface Port extends EventTarget {
  postMessage(value: unknown, transfer?: unknown): void;
  start(): void;
  close(): void;
}

/** As far as C defines it; Node adds to it. */
export const MessagePort: { new (): Port; prototype: Port };
export const MessageEvent: new (type: string, init?: object) => Event;

export function isPort(value: unknown): value is Port;
export function openChannel(): [Port, Port];
/** A port that speaks to every other of that name, on any thread. */
export function openBroadcast(name: string): Port;
/** Starts a new port, and has its events fired at `target` instead. */
export function listenThrough(port: Port, target: EventTarget): void;
/** The clone, and the ports that were transferred. A browser's errors name `api`. */
export function cloneValue(
  value: unknown,
  transfer: unknown[] | undefined,
  api: string,
): [any, Port[] | undefined];
