export function heapBytes(): number;
/** The sum of the lengths of this thread's ArrayBuffers. */
export function bufferBytes(): number;
/** 0 if there is none. */
export function heapLimit(): number;
/** These two do nothing if the limit is lower already. */
export function lowerStackLimit(bytes: number): void;
export function lowerHeapLimit(bytes: number): void;
// The rest are figures of src/platform/facts.h.
export function residentBytes(): number;
export function availableMemory(): number;
export function constrainedMemory(): number;
export function userTime(): number;
export function systemTime(): number;
export function threadUserTime(): number;
export function threadSystemTime(): number;
export function peakResidentKilobytes(): number;
export function minorFaults(): number;
export function majorFaults(): number;
export function blocksRead(): number;
export function blocksWritten(): number;
export function voluntarySwitches(): number;
export function forcedSwitches(): number;
