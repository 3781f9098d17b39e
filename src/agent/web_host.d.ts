import type { NetworkRules, Transport, URL } from '../web/fetch/transport';

/** What the web APIs that are written in JavaScript ask of their host. See WebRules in host.h. */
export interface WebHost {
  /** A browser's errors have no code. */
  typeError(code: string, message: string): TypeError;

  /** Whether `crypto.subtle` answers even quick work from the thread pool, and not at once. */
  poolsQuickCrypto: boolean;

  // Performance
  /** Further properties of `Performance.prototype`. */
  performanceMembers: PropertyDescriptorMap;
  entryTypes: string[];
  /** Calls `step` soon, then the function that it returns, and so on: one for each observer. */
  queueObservers(step: () => Function | undefined): void;

  // Messages
  /** The transfer list that the second argument of `postMessage()` gives. */
  transferOfPost(options: unknown): unknown[] | undefined;
  /** Whether something that is not a port may be the `source` of a MessageEvent. */
  isMessageSource(value: unknown): boolean;
  /** Whether a proxy is one of the host's own, which is cloned as a plain object. */
  isCloneableProxy(proxy: object): boolean;
  /** Why an instance of this interface cannot be cloned; `undefined` to copy its properties. */
  cloneRefusal(interfaceName: string): string | undefined;
  completeBroadcastChannel(prototype: object): void;

  // Streams
  /** Gives the classes of web streams the host's own order, errors and members. */
  completeStreams?(classes: Record<string, unknown>): void;

  // Fetch
  /** What a relative URL is resolved against. */
  baseUrl(): string | undefined;
  /** What comes before the id in a `blob:` URL. */
  blobUrlPrefix(): string;
  /** For a URL that the host answers by itself. */
  ownTransport(url: URL): Transport | undefined;
  networkRules(): NetworkRules;
  /** Calls back when a `data:` or `blob:` URL is answered. */
  queueInlineResponse(callback: () => void): void;
  responseType(url: URL): 'basic' | 'cors';
  invalidUrlError(input: unknown, cause: unknown): TypeError;
  networkError(cause: unknown, hasResponded: boolean): TypeError;
  /** A new signal for a Request, which aborts when `signal` does. */
  followSignal(signal: AbortSignal): AbortSignal;
  /** What the first read of a body from the network waits for. */
  prepareBody?: (ready: () => void) => void;
  /** How long a read takes when all the bytes are at hand. */
  finishBodyRead<T>(value: T): Promise<T>;
  finishBlobRead<T>(value: T): Promise<T>;
  /** `undefined` unless `form` is a form element. */
  entriesOfForm(form: unknown, submitter: any): [name: string, value: any][] | undefined;
  /** A field's or file's name, as a multipart body had it. */
  decodeFormName(name: string): string;
}
