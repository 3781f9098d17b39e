/** A thread closes the descriptors that it has left open. These two pass one on to another. */
export function releaseDescriptor(fd: number): void;
export function adoptDescriptor(fd: number): void;
/** This thread is to close none of them. */
export function leaveDescriptorsOpen(): void;
