import type { URL } from 'node:url';

export type { URL };
export type Stream = import('web-streams-polyfill').ReadableStream<Uint8Array>;
export type HeaderList = [name: string, value: string][];

export interface Outgoing {
  url: URL;
  method: string;
  headers: HeaderList;
  body: Uint8Array | Stream | null;
  /** A Request's `mode`, `cache`, `referrer` and the like. */
  settings?: Record<string, string>;
}

export interface Head {
  status: number;
  statusText: string;
  /** The names are in lower case. */
  headers: HeaderList;
}

/** Called from tasks: `head`, `data` any number of times, and `end`; or at any point `fail`. */
export interface Receiver<H = Head> {
  head(head: H): void;
  data(bytes: Uint8Array): void;
  end(): void;
  fail(cause: unknown): void;
}

export interface Transfer {
  setPaused(paused: boolean): void;
  /** The receiver may still be called afterwards. */
  cancel(): void;
}

/** One request and its response, with the content encoding undone. It follows no redirect. */
export type Transport = (request: Outgoing, receiver: Receiver) => Transfer;

/** Where the hosts differ in how they use the network. */
export interface NetworkRules {
  /** All that are sent, but for those that frame the message. Throws if it refuses one. */
  headersFor(request: Outgoing): HeaderList;
  /** The size in bytes that a response's head must stay below. */
  headLimit: number;
  /** Whether a response may have folded headers, and lines that end in a bare LF. */
  isLenient: boolean;
  /** Milliseconds for which an idle connection is kept, unless its server says otherwise. */
  idleTime: number;
  /** Milliseconds for connecting, for the head, and between the pieces of the body. */
  timeLimits?: { connect: number; head: number; body: number };
  /** These are sent again if a connection that was idle closes without any answer. */
  retriedMethods: string[];
  /** Where the host's own server listens, if it is the one that the URL names. */
  ownServer?(url: URL): { host: string; port: number } | undefined;
  /** Calls back when a new connection is to be made. */
  defer(callback: () => void): void;
  verifiesCertificates(): boolean;
  lookupError(status: number, host: string): Error;
  systemError(status: number, call: string, address?: string, port?: number): Error;

  webSocket: {
    /** From the constructor's second argument. */
    readOptions(options: any): { protocols: unknown; headers: HeaderList };
    /** Calls `update` when the script may see it, and fires the event that it gives. */
    deliver(socket: EventTarget, update: () => Event | undefined): void;
    /** For a connection that has ended without a Close frame; `error` unless it simply ended. */
    errorEvent(error: unknown): Event | undefined;
  };
}
