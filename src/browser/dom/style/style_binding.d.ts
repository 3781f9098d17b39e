export const SCREEN_WIDTH: number;
export const SCREEN_HEIGHT: number;
/** The rules of a sheet or a block, and its declarations, which have no block. */
export function partsOf(text: string): [head: string, block: string | undefined][];
/** What commas separate, outside strings and brackets. */
export function itemsOf(text: string): string[];
/** The same for spaces. */
export function wordsOf(text: string): string[];
export function mediaMatches(queries: string): boolean;
/** The `style` attribute, for the `style` property: see NODE_STYLE_IS_LATE. */
export function styleText(element: Element): string;
export function setStyleText(element: Element, text: string): void;
export function defaultDisplay(element: Element): string;
/** The rules of a <style> or a <link>, until its children change. */
export function setSheetText(sheet: Element, text: string): void;
/** The declaration that wins, of a property or its shorthand. */
export function findDeclared(
  element: Element,
  name: string,
  shorthand?: string,
): [name: string, value: string] | undefined;
/** Each sheet is a <style> that is in no tree. */
export function adoptSheets(root: Node, ...sheets: Element[]): void;
