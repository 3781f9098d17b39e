/**
 * Stands for something of the system's, and lives until it has been closed. Any `on…` method may
 * return a function, which is called once the microtasks have run, and may do the same.
 */
export interface Handle {
  close(): void;
  ref(): void;
  unref(): void;
  /** Called in the close phase. */
  onclose?: () => void;
}
