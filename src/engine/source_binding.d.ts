/** The text that was compiled under this name and holds this line, and the lines above it. */
export function sourceAt(
  name: string,
  line: number,
): { text: string; lineOffset: number } | undefined;

/** A function that runs the script, and returns the value of its last statement. */
export function compileScript(name: string, text: string, lineOffset?: number): () => any;
