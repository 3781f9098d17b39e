export function pageUrl(): string;
/** Against the page's URL; `undefined` if it is not valid. */
export function resolveUrl(reference: string): string | undefined;
/** What `html` means inside `context`. Its scripts never run. */
export function parseFragment(context: Node, html: string): DocumentFragment;
export function parseDocument(html: string): Document;
export function templateContent(template: Element): DocumentFragment;
export function labelControl(label: Element): Element | null;
export function isChecked(input: Element): boolean;
/** From then on the `checked` attribute no longer counts. */
export function setChecked(input: Element, checked: boolean): void;
export function followCheckedAttribute(input: Element): void;
export function isIndeterminate(input: Element): boolean;
export function setIndeterminate(input: Element, indeterminate: boolean): void;
/** A script made by a script is async until it is told otherwise. */
export function isForcedAsync(script: Element): boolean;
export function followAsyncAttribute(script: Element): void;
export function requestSubmit(form: Element, submitter?: Element): void;
/** The `on…` names that a body passes on to its window. */
export function handlersOfBody(): string[];
/** Without a custom element's constructor. */
export function createPlainElement(name: string): Element;
/** From then on reactions.c calls custom_elements.js. */
export function watchCustomElements(): void;
