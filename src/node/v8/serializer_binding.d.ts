export interface WriteHooks {
  /** The error to throw for what cannot be cloned. */
  refusal(reason: string): unknown;
  writeHostObject(object: object): void;
  numberOfBuffer(buffer: ArrayBufferLike): number | undefined;
}

export interface ReadHooks {
  readHostObject(): object;
  bufferOfNumber(number: number): ArrayBufferLike | undefined;
}

/** Bytes in V8's wire format. They are added at the end, and taken from the start. */
export interface Clone {
  addValue(value: unknown, hooks: WriteHooks, viewsAreHostObjects: boolean): true;
  addVarint(high: number, low: number): void;
  addBytes(bytes: Uint8Array): void;
  /** Gives all the bytes, and leaves none. */
  release(): ArrayBuffer;

  takeValue(hooks: ReadHooks, lacksViewFlags: boolean): unknown;
  takeVarint(): [high: number, low: number];
  /** Passes over that many bytes, and gives the offset of the first. */
  skip(size: number): number;
}

export function createClone(): Clone;
