/** Only gyre can read the result. A view whose prototype is `bufferPrototype` stays a Buffer. */
export function serialize(value: unknown, bufferPrototype: object): Uint8Array;
export function deserialize(bytes: Uint8Array, bufferPrototype: object): unknown;
