/** What was last written, by any thread of the page; at first ''. */
export function readJar(): string;
export function writeJar(text: string): void;
