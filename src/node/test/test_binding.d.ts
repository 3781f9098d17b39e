/** Unreferenced ones count too. */
export function hasTimers(): boolean;
