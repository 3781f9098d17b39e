export interface CommonJsModule {
  id: string;
  path: string;
  exports: any;
  filename: string | null;
  loaded: boolean;
  children: CommonJsModule[];
  paths: string[];
  parent: CommonJsModule | null | undefined;
  require(request: string): any;
  load(filename: string): void;
  _compile(text: string, filename: string, format?: string): unknown;
}

/** The id of the built-in that `request` ("fs", "node:fs") names. */
export function builtinIdOf(request: string): string | undefined;
export function isFile(path: string): boolean;
export function isFolder(path: string): boolean;
export function realPath(path: string): string;
/** A file's text, without its byte order mark. */
export function readSource(path: string): string;
/** The path of the package.json that governs a file. */
export function findPackageJson(file: string): string | undefined;
/** What is in a package.json. */
export function readPackage(path: string): Record<string, unknown>;
/** By its extension or its package; `undefined` when only the file's syntax can tell. */
export function declaredFormat(file: string): 'module' | 'commonjs' | undefined;
/** The node_modules folders that a module in `folder` sees, nearest first. */
export function nodeModulesPaths(folder: string): string[];

/** The function that `text` is the body of. */
export function compile(filename: string, text: string): Function;
export function callBody(body: Function, module: CommonJsModule, filename: string): unknown;
/** Gives an object the fields of a module that has no file yet. */
export function initModule(module: object, id: string): void;
/** Runs a file as the program. The text, if there is one, stands in for the file's. */
export function runFile(path: string, text?: string): void;
export function makeRequire(module: CommonJsModule): NodeJS.Require;
/** Makes the modules that C has made inherit from `prototype`, and returns `require.cache`. */
export function adoptEarlyModules(prototype: object): Record<string, CommonJsModule | undefined>;

export const main: CommonJsModule | undefined;
export function setMain(module: CommonJsModule | undefined): void;
/** While true, running out of work exits with 13. */
export function setMainUnsettled(unsettled: boolean): void;
