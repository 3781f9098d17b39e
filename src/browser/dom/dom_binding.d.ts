/** The `on…` names that a body passes on to its window, separated by spaces. */
export const HANDLERS_OF_BODY: string;
export function pageUrl(): string;
/** That of the page's `<base>`, or else its own. */
export function baseUrl(): string;
export function pageEncoding(): string;
/** Against the base URL; `undefined` if it is not valid. */
export function resolveUrl(reference: string): string | undefined;
/** Counts changes of the tree and its attributes, and `withEdits` also those of texts and controls. */
export function version(withEdits: boolean): number;
/** Also within a closed shadow tree. */
export function focusedElement(): Element | null;
export function setModal(dialog: Element | null): void;
/** What `html` means inside `context`. Its scripts never run, unless it is `live`. */
export function parseFragment(context: Node, html: string, live?: boolean): DocumentFragment;
export function parseDocument(html: string): Document;
/** A template's content, a host's shadow root, or the text of a link's style sheet. */
export function heldBy(element: Element): any;
export function assignedNodes(slot: Element): Node[];
/** Its slot, its parent or its host. */
export function flatParent(element: Element): Element | null;
export function isRendered(element: Element): boolean;
export function isLoading(image: Element): boolean;
/** A script made by a script is async until it is told otherwise. */
export function isForcedAsync(script: Element): boolean;
export function followAsyncAttribute(script: Element): void;
/** Without a custom element's constructor. */
export function createPlainElement(name: string): Element;
/** The elements within `root` and its shadow trees that have this name, or any with a dash. */
export function findCandidates(root: Node, name?: string): Element[];
/** From then on reactions.c calls custom_elements.js. */
export function watchCustomElements(): void;
/** From then on its callbacks are called. */
export function markCustom(element: Element): void;
