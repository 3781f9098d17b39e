/** The controls, fieldsets and outputs of a form or a fieldset. */
export function listedIn(form: Element): Element[];
/** The same without image buttons, and with a `name` only those of that name or id. */
export function elementsIn(form: Element, name?: string): Element[];
export function formOf(control: Element): Element | null;
export function labelControl(label: Element): Element | null;
export function isSubmitButton(element: Element): boolean;
export function willValidate(control: Element): boolean;
/** One bit for each; see validity.h. */
export function faultsOf(control: Element): number;
/** What `text` would stand for as this input's value; NaN if it is not valid. */
export function toNumber(input: Element, text: string): number;
/** NaN for a limit that it does not have. Steps are counted from the base. */
export function limitsOf(input: Element): [min: number, max: number, step: number, base: number];
/** The markup's value counts again. */
export function resetControl(control: Element): void;
export function requestSubmit(form: Element, submitter?: Element | null): void;
export function selectionOf(control: Element): [start: number, end: number];
export function setSelection(control: Element, start: number, end: number): void;
export function customErrorOf(control: Element): string | undefined;
export function setCustomError(control: Element, message: string): void;
