/**
 * A clone that is made in the context which has loaded this binding. Each of `ports` becomes the
 * one of `standIns` at its index. Any other of the platform's objects is refused.
 */
export function copyHere(value: unknown, ports: object[], standIns: object[]): unknown;
