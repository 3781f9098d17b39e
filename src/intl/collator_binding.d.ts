/** Every setting is a keyword of the tag. */
export function openCollator(tag: string): object;
export function compare(collator: object, a: string, b: string): number;
export function ignoresPunctuation(collator: object): boolean;
export function caseFirst(collator: object): string;
/** These three give ICU's own names. */
export function locales(): string[];
export function allCollations(): string[];
export function collations(tag: string): string[];
