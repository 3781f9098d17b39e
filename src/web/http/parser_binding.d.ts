export interface Parser {
  /** Parses from `position` up to the next event. Call it until it returns NEEDS_INPUT. */
  next(input: Uint8Array, position: number): number;
  /** At the end of the input: COMPLETE, FAILED or NEEDS_INPUT. */
  finish(): number;
  /**
   * At HEAD: the target or status text, and then each name and value.
   * At COMPLETE: the trailers' names and values.
   */
  takeLines(): string[];
  /**
   * At HEAD, in place of takeLines(): sets what the head says on an IncomingMessage, with at most
   * `headerLimit` headers unless that is 0. Returns `keepAlive`.
   */
  takeHead(message: object, headerLimit: number): boolean;
  /** At HEAD: the message has no body. With `upgrade`, what follows is not HTTP. */
  skipBody(upgrade: boolean): void;
  /** A head with more headers, or a message with more trailers, fails. 0 is no limit. */
  limitHeaders(count: number): void;

  readonly position: number;
  readonly inMessage: boolean;
  readonly bodyStart: number;
  readonly bodyEnd: number;
  readonly method: string;
  readonly statusCode: number;
  readonly major: number;
  readonly minor: number;
  /** Whether the head has a Content-Length or a Transfer-Encoding. */
  readonly announcesBody: boolean;
  readonly upgrade: boolean;
  readonly keepAlive: boolean;
  readonly errorCode: string;
  readonly errorReason: string;
}

/** With `allowsControls`, a header's value may hold any character but NUL, CR and LF. */
type CreateParser = (headLimit: number, lenient: boolean, allowsControls?: boolean) => Parser;
export const createRequestParser: CreateParser;
export const createResponseParser: CreateParser;

/** Each after a space. */
export const methodNames: string;
export const NEEDS_INPUT: number;
export const HEAD: number;
export const BODY: number;
export const COMPLETE: number;
export const UPGRADE: number;
export const FAILED: number;
