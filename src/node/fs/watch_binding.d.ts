import { Handle } from '../handle';

export interface Watcher extends Handle {
  /** A name that appears or goes is a rename. */
  onchange?: (isRename: boolean, name: Uint8Array) => void;
}

/** A handle, or a negative errno. */
export function watch(path: string, leader?: Watcher): Watcher | number;
