/** These three ignore a value that is not an object. */
export function markAsUntransferable(value: unknown): void;
export function markAsUncloneable(value: unknown): void;
export function markAsCarried(value: unknown): void;
export function isMarkedAsUntransferable(value: unknown): boolean;
