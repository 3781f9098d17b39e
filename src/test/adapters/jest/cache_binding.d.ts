/** A key is a digest, in hexadecimal. */
export function load(key: string): string | undefined;
export function store(key: string, text: string): void;
