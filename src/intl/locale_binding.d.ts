/** From `LC_ALL`, `LC_MESSAGES` or `LANG`. */
export function defaultTag(): string;
export function maximize(tag: string): string;
export function minimize(tag: string): string;
/** These two give ICU's own names, such as `en_US`. */
export function locales(): string[];
export function pluralLocales(): string[];
/** What a tag calls ICU's value: `gregory` for `gregorian`. */
export function keywordValue(key: string, value: string): string;
export function isRightToLeft(tag: string): boolean;
/** What has replaced an outdated code. */
export function alias(kind: 'language' | 'script' | 'territory', code: string): string | undefined;
