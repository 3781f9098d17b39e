import { Importer } from '../../engine/modules/modules_binding';

export { Importer };

/** A text, where it stands, and what its import() does. */
export type Source = [
  name: string,
  text: string,
  lineOffset: number,
  columnOffset: number,
  importer: Importer,
];

/** A timeout of 0 is none. */
export type Limits = [timeout: number, breakOnSigint: boolean];

export interface Compiled {
  readonly brand: unique symbol;
}

export interface Realm {
  global: Record<PropertyKey, unknown>;
  compile(...source: Source): Compiled;
  /** The function that `head` opens, such as "function (a) {", with the text as its body. */
  compileBody(...source: [...Source, head: string]): Function;
  /** Tells whether the script is now this realm's. One that has run stays where it is. */
  adopt(script: Compiled): boolean;
  /** Whether its promise jobs run only in `run`. */
  readonly keepsJobs?: boolean;
  /** Runs one of its own scripts, or any function, and then the jobs that it keeps. */
  run(code: Compiled | Function, ...limits: Limits): any;
  /** This realm's own copy of one of gyre's modules. */
  load(id: string): any;
  forbidEval(): void;
}

export const mainRealm: Realm;

/** A fresh global scope with the language's own built-ins, and the properties of `sandbox`. */
export function createRealm(
  sandbox: object | undefined,
  gc: Function | undefined,
  keepsJobs: boolean,
  importer: Importer,
): Realm;
/** The bytes of each context's objects, the main one's first. */
export function measureContexts(): number[];
