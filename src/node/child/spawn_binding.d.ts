import { Handle } from '../handle';
import { StreamHandle } from '../net/stream_binding';

export interface Command {
  file: string;
  args: string[];
  /** Each is NAME=value. */
  environment: string[];
  /** At least three. Each is a descriptor to inherit, IGNORE or PIPE. */
  descriptors: number[];
  cwd?: string;
  detached?: boolean;
  uid?: number;
  gid?: number;
}

export interface ChildHandle extends Handle {
  readonly pid: number;
  kill(signal: number): number;
  onexit?: (code: number, signal: number) => void;
}

/** `pipes` has a new handle for each PIPE. Returns the child, or a negative code. */
export function spawn(command: Command, pipes: (StreamHandle | null)[]): ChildHandle | number;

export function spawnSync(
  command: Command,
  input: Uint8Array,
  timeout: number,
  outputLimit: number,
  killSignal: number,
): { errno: number; pid: number; code: number; signal: number; output: (ArrayBuffer | null)[] };

export const IGNORE: number;
export const PIPE: number;
