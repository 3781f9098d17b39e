export const Event: typeof globalThis.Event;
export const CustomEvent: typeof globalThis.CustomEvent;
export const ErrorEvent: typeof globalThis.ErrorEvent;
export const EventTarget: typeof globalThis.EventTarget;
export const AbortController: typeof globalThis.AbortController;
export const AbortSignal: typeof globalThis.AbortSignal;

/** Dispatches `event` as trusted, now. False if it was cancelled. */
export function fire(target: EventTarget, event: Event): boolean;
/** The same from a task of its own, where a browser runs microtasks between the listeners. */
export function queueEvent(target: EventTarget, event: Event): void;
/** Defines accessors such as `onmessage`. */
export function defineHandlers(prototype: object, ...names: string[]): void;
export function isEventTarget(value: unknown): value is EventTarget;
/** The callbacks that listen for `type`, in order. */
export function listenersOf(target: EventTarget, type: string): Function[];
/** Every type that has a listener. */
export function typesOf(target: EventTarget): string[];
/** Removes the listeners of one type, or all of them. */
export function removeListeners(target: EventTarget, type?: string): void;
/** Node warns of more listeners of one type than this; 0 for no limit. */
export function listenerLimit(target: EventTarget): number;
export function setListenerLimit(target: EventTarget, limit: number): void;
/** Adds a `once` listener that `stopImmediatePropagation()` does not stop. */
export function addFirmListener(target: EventTarget, type: string, callback: Function): void;
/**
 * Calls `callback` when `signal` aborts, before its 'abort' event, where no listener can stop it.
 * Returns a function that takes it back.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void;
