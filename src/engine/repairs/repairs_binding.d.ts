/** Gives an error that the engine itself threw the `stack` that V8 would. Returns its argument. */
export function completeStack<T>(error: T): T;
