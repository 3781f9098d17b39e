/** See scope.h. */
export interface Scope {
  readonly id: number;
  readonly triggerId: number;
}

/** The store of each AsyncLocalStorage. To enter another store, copy it. */
export type Context = Map<object, unknown> | undefined;

/** Until this is called no scope is made, and `undefined` stands for one. */
export function startTracking(): void;

export function getContext(): Context;
/** Returns the previous one. */
export function swapContext(context: Context): Context;

/** Unless `outlivesObject` is set, the scope is destroyed when it is collected. */
export function newScope(resource?: object, triggerId?: number, outlivesObject?: boolean): Scope;
/** Tells the `init` hooks. */
export function announce(scope: Scope, type: string): void;
export function destroy(scope: Scope | undefined): void;
/** Returns what to give `leave`. */
export function enter(scope: Scope | undefined): number;
export function leave(depth: number): void;
/** For a callback that a later task calls once; see bind.h. */
export function bindCallback<T extends Function>(callback: T, type: string): T;

export function currentId(): number;
export function currentTriggerId(): number;
export function currentResource(): object | undefined;

/**
 * `events` has a bit for each event that `emit` is to get. The events of `onPromise` are 0 when the
 * promise is made, 1 and 2 around the callback that settles it, and 3 when it is resolved.
 */
export function setHooks(
  emit: (event: number, ...details: unknown[]) => void,
  events: number,
  onPromise?: (event: number, promise: object, parent?: object) => void,
): void;
