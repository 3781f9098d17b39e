import { Handle } from '../handle';

export interface SignalHandle extends Handle {
  onsignal?: () => void;
}

/** A handle, or a negative code. */
export function watch(signal: number): SignalHandle | number;
/** 0, or a negative code. */
export function send(pid: number, signal: number): number;
