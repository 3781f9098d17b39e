// What `gyre test` and the adapter of a test runner expect of each other. An adapter is a module
// in adapters/, and has a row in runners.js.

export interface Project {
  /** The folder of the nearest package.json. It is the working directory. */
  folder: string;
  /** That package.json, or {}. */
  manifest: any;
  /** The words after the runner's name in the `test` script, if that starts this runner. */
  words: string[];
  /** `require`, as in a file of `folder`. */
  require: NodeJS.Require;
  /** Loads a file as the main module, as `node FILE` does. */
  runMain(file: string): void;
}

/** A test that has begun. Each function ends it, and does not return in a run that explores it. */
export interface RunningTest {
  pass(): void;
  /**
   * For its own failure or its hooks', and not for that of a test inside it.
   * @param error what was thrown, or the runner's text for it
   */
  fail(error: unknown): void;
  /** For a test that skips itself, and for a `todo` that runs. */
  skip(): void;
}

/** A test that the runner knows of, and that has not begun. */
export interface DeclaredTest {
  /** If false, the adapter must keep the test from running, and report nothing of it. */
  isWanted: boolean;
  /**
   * Call it just before the test's `beforeEach` hooks, and end the test after its `afterEach`
   * hooks. The process is forked here. Several tests may be under way at once.
   */
  begin(): RunningTest;
  /** For a test that is not begun, because it is marked `skip` or `todo`. */
  skip(): void;
}

export interface Tests {
  /**
   * Call it once for each test, wanted or not, in the same order in every run of the file. That
   * order is all that tells tests of one name apart.
   * @param path the test's name, after those of the suites and tests around it
   * @param parent the running test whose body has started this one
   */
  declare(path: string[], parent?: RunningTest): DeclaredTest;
  /** The same, but gives the earlier result when it gets the same object of the runner's again. */
  declareOnce(runnersTest: object, path: string[], parent?: RunningTest): DeclaredTest;
  /** For an error that belongs to no test, such as one in loading or in `afterAll`. */
  failFile(error: unknown): void;
  /** Ends the process, whatever is still open. Without it, the file ends when its loop does. */
  finish(): void;
}

export interface Adapter {
  /**
   * The runner's own packages; a name that ends in / or - stands for all that begin so. Their clock
   * reads, timers and random numbers make no runs, and they may call process.exit() between tests.
   */
  packages: string[];
  /** The test files, by the runner's config and conventions. It has a process of its own. */
  listFiles(project: Project): string[] | Promise<string[]>;
  /**
   * Runs one file in this thread, and starts no worker and no child. What it throws or rejects
   * with is the file's failure; so refuse what cannot work with an Error that names it.
   * @param file an absolute path, which listFiles() need not have given
   */
  runFile(file: string, project: Project, tests: Tests): void | Promise<void>;
}
