import type { URL } from 'node:url';

export type { URL };
export type HeaderList = [name: string, value: string][];

export interface Outgoing {
  url: URL;
  method: string;
  /** The names are in lower case. */
  headers: HeaderList;
  body: Uint8Array | null;
}

export interface Head {
  status: number;
  statusText: string;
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
