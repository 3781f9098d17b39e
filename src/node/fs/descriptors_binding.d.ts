/** A thread closes the descriptors that it has left open. These two pass one on to another. */
export function releaseDescriptor(fd: number): void;
export function adoptDescriptor(fd: number): void;
/** After this, the thread closes none of the descriptors that it leaves open. */
export function leaveDescriptorsOpen(): void;
