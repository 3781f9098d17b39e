/** The variables in the text of a .env file. */
export function parse(text: string): Record<string, string>;
