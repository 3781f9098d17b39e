type Callback = (...args: any[]) => void;

export function setTimeout(callback: Callback, delay?: number, ...args: any[]): NodeJS.Timeout;
export function setInterval(callback: Callback, delay?: number, ...args: any[]): NodeJS.Timeout;
export function setInternalTimer(
  callback: Callback,
  delay: number,
  repeats?: boolean,
): NodeJS.Timeout;
export function clearTimeout(timeout: unknown): void;
export function clearInterval(timeout: unknown): void;
export function setImmediate(callback: Callback, ...args: any[]): NodeJS.Immediate;
export function clearImmediate(immediate: unknown): void;
export function nextTick(callback: Function, ...args: any[]): void;
export function queueMicrotask(callback: () => void): void;
