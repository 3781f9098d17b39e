/** The text that was compiled under this name and holds this line, and the lines above it. */
export function sourceAt(
  name: string,
  line: number,
): { text: string; lineOffset: number; columnOffset: number } | undefined;

/** Throws what compiling the script would. */
export function checkScript(name: string, text: string, lineOffset?: number): void;
/** The value of the script's last statement. */
export function runScript(name: string, text: string, lineOffset?: number): any;
