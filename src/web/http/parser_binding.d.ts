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

  readonly position: number;
  readonly inMessage: boolean;
  readonly bodyStart: number;
  readonly bodyEnd: number;
  readonly method: string;
  readonly statusCode: number;
  readonly major: number;
  readonly minor: number;
  readonly upgrade: boolean;
  readonly keepAlive: boolean;
  readonly errorCode: string;
  readonly errorReason: string;
}

export function createRequestParser(headLimit: number, lenient: boolean): Parser;
export function createResponseParser(headLimit: number, lenient: boolean): Parser;

/** Each after a space. */
export const methodNames: string;
export const NEEDS_INPUT: number;
export const HEAD: number;
export const BODY: number;
export const COMPLETE: number;
export const UPGRADE: number;
export const FAILED: number;
