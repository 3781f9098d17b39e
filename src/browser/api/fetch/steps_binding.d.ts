/** Steps that stop at each event to be fired. */
export type Steps = Generator<[EventTarget, Event], void>;

/** Runs them in a task. Each event is fired with an empty stack, so microtasks follow each listener. */
export function queueSteps(steps: Steps): void;
export const ProgressEvent: new (type: string, init?: object) => Event;
