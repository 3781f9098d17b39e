/** A text and where it stands. */
export type Source = [name: string, text: string, lineOffset: number, columnOffset: number];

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
  /** Runs one of its own scripts. A timeout of 0 is none. */
  run(script: Compiled, timeout: number): any;
  /** The functions that make ES modules in this realm. */
  modules(): typeof import('../../engine/modules/modules_binding');
}

export const mainRealm: Realm;

/** A fresh global scope with the language's own built-ins, and the properties of `sandbox`. */
export function createRealm(sandbox: object | undefined, allowsEval: boolean): Realm;
