export interface Part {
  type: string;
  value: string;
  source?: string;
  unit?: string;
}

/** 0 asks for text, 1 for parts, and 2 for the parts of a range. */
export type Form = 0 | 1 | 2;
export type Formatted<F extends Form> = F extends 0 ? string : Part[];
