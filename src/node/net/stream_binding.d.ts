import { Handle } from '../handle';

export interface Address {
  address: string;
  family: string;
  port: number;
}

/**
 * A socket, pipe or terminal. Methods return 0 or one of libuv's negative codes. `connect`, `write`
 * and `shutdown` may return IN_PROGRESS, and then `onfinished` follows, unless the handle is closed.
 */
export interface StreamHandle extends Handle {
  readonly fd: number;
  readonly isTcp: boolean;
  readonly bytesWritten: number;
  readonly writeQueueSize: number;
  /** `name` is a numeric host, a path, or a zero byte and an abstract name. */
  bind(name: string, port: number, ipv6Only?: boolean): number;
  connect(name: string, port: number): number;
  listen(backlog: number): number;
  readStart(): number;
  readStop(): number;
  /** Strings are written as UTF-8. */
  write(piece: string | Uint8Array): number;
  writeAll(pieces: (string | Uint8Array)[], count: number): number;
  shutdown(): number;
  resetOnClose(): number;
  /** Only changes its name in traces and reports. */
  markAsHttp(): number;
  setNoDelay(on: boolean): number;
  /** The times are in seconds. */
  setKeepAlive(on: boolean, idle: number, interval?: number, count?: number): number;
  setTypeOfService(value: number): number;
  /** Before `bind`. */
  sharePort(): number;
  /** A copy of it goes with the next write, to a reader that expects descriptors. */
  attachDescriptor(fd: number): number;
  expectDescriptors(): number;
  /** The last that has come, or a negative code. */
  takeDescriptor(): number;
  setRawMode(on: boolean): number;
  localAddress(): Address | undefined;
  remoteAddress(): Address | undefined;

  onread?: (chunk: Buffer) => unknown;
  /** With EOF or an error. */
  onend?: (status: number) => void;
  onfinished?: (status: number) => void;
  /** Without a client, the status says why none could be accepted. */
  onconnection?: (status: number, client?: StreamHandle) => void;

  /** For the handle's user. */
  reading?: boolean;
}

export function createTcp(isServer?: boolean): StreamHandle;
export function createPipe(isServer?: boolean): StreamHandle;
/** A handle, or a negative code. */
export function open(fd: number): StreamHandle | number;

export const IN_PROGRESS: number;
