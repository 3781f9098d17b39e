export function withLazy<T extends object>(object: T, makers: Record<string, () => unknown>): T;
