// The package as patches/sucrase leaves it.

export interface Token {
  type: number;
  start: number;
  end: number;
  /** 0 at the top level. */
  scopeDepth: number;
  /** It is part of a type. */
  isType: boolean;
  /** For the first token of a statement, the index after its last. */
  statementEnd?: number;
  /** Code to write before it. */
  prefix?: string;
  /** Code to write in its place. */
  replacement?: string;
}

export interface Output {
  code: string;
  tokens: Token[];
  /** The offset of each token in `code`. */
  mappings: (number | undefined)[];
}

export interface Sucrase {
  transform(text: string, options: object): Output;
  /** Of a variable, a function or a class, and not of an import. */
  isDeclaration(token: Token): boolean;
  TokenType: Record<string, number>;
}
