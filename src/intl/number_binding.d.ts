import type { Form, Formatted } from './parts';

/** A skeleton is ICU's notation for a number's format. */
export function openNumber(tag: string, skeleton: string): object;
export function openRange(tag: string, skeleton: string): object;
export function formatDouble<F extends Form>(format: object, n: number, form: F): Formatted<F>;
export function formatDecimal<F extends Form>(format: object, n: string, form: F): Formatted<F>;
export function formatDoubleRange<F extends Form>(
  range: object,
  start: number,
  end: number,
  form: F,
): Formatted<F>;
export function formatDecimalRange<F extends Form>(
  range: object,
  start: string,
  end: string,
  form: F,
): Formatted<F>;

export function openPlurals(tag: string, ordinal: boolean): object;
export function pluralForms(rules: object): string[];
export function pluralOf(format: object, n: number, rules: object): string;
export function pluralOfRange(range: object, start: number, end: number, rules: object): string;

export function currencyDigits(code: string): number;
export function currencies(): string[];
export function numberingSystems(): string[];
/** The system that a tag uses; undefined unless that exists, and has ten digits. */
export function numberingSystem(tag: string): string | undefined;
