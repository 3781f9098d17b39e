/** The local time zone, in the form of the variable `TZ`. */
export function getZone(): string;
/** Undefined stands for the system's zone. */
export function setZone(variable: string | undefined): void;
/** ICU's name for the local zone, if it has one. */
export function zoneId(): string | undefined;
/** The loop's clock, whatever has become of `Date.now`. */
export function now(): number;
