/** The text that was compiled under this name and holds this line, and the lines above it. */
export function sourceAt(
  name: string,
  line: number,
): { text: string; lineOffset: number; columnOffset: number } | undefined;

/** The value of the script's last statement. */
export function runScript(name: string, text: string, lineOffset?: number): any;

/** The function that `text` is the body of. */
export function compileCommonJs(name: string, text: string): Function;
