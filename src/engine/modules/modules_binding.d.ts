export type Attributes = Record<string, string>;
export type Namespace = Record<string, unknown>;

/** Answers the import() of one script or module, in place of the host. */
export type Importer = (specifier: string, attributes?: Attributes) => Promise<Namespace>;

export interface Request {
  specifier: string;
  attributes: Attributes;
  /** Where the specifier is first written. */
  line: number;
  column: number;
}

export interface Module {
  /** What `parseModule` was given. Only a parsed module has one. */
  readonly name: string;
  /** What it imports, in source order. */
  readonly requests: Request[];
  /** `import.meta`, for the host to fill. Only a parsed module has one. */
  readonly meta: Record<string, unknown>;
  readonly hasTopLevelAwait: boolean;
  /** What `link` was given. */
  readonly dependencies?: Module[];
  /** Gives the module for each of `requests`. Call it on the whole graph before `evaluate`. */
  link(dependencies: Module[]): void;
  /** Whether it is being evaluated now. A graph that holds such a module must not evaluate. */
  isRunning(): boolean;
  /** Links the graph and runs it. Throws if an import is missing; what the code throws rejects. */
  evaluate(): Promise<void>;
  /** The first half of `evaluate`: it throws if an import is missing, and runs nothing. */
  bind(): void;
  /** Only once `bind` or `evaluate` has been called on a graph that holds this module. */
  namespace(): Namespace;
  /** Only for a module that has no source, and like `namespace` only after `bind`. */
  setExports(names: string[], values: Namespace): void;
  hasBegun(): boolean;
  /** What its evaluation has thrown, if anything. */
  failure(): { error: unknown } | undefined;
}

/** `name` stands in stack traces, and is the referrer of the module's `import()` calls. */
export function parseModule(
  name: string,
  text: string,
  lineOffset?: number,
  columnOffset?: number,
  importer?: Importer,
): Module;
/** A module without source. When its turn comes, `run` gives an object that has the `names`. */
export function makeModule(name: string, names: string[], run: () => Namespace): Module;
