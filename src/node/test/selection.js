'use strict';
// Which tests are left out, by `only`, by name or by tag. They neither run nor show in the report.

/** @import { Test } from './runner' */

/** @param {string} text `pattern` or `/pattern/flags` */
function patternOf(text) {
  const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/.exec(text) ?? [];
  return new RegExp(source, flags);
}

/**
 * @param {Test} test
 * @param {RegExp[]} patterns
 * @returns {boolean}
 */
function matches(test, patterns) {
  const names = [test.name, test.path.join(' ')];
  if (patterns.some((pattern) => names.some((name) => name.search(pattern) >= 0))) return true;
  return Boolean(test.parent?.parent && matches(test.parent, patterns));
}

/** @type {(test: Test) => boolean} */
function hasOnly(test) {
  return Boolean(test.declared.only) || test.children.some(hasOnly);
}

class Selection {
  #wanted;
  #unwanted;
  #tagFilters;

  /** @param {(option: string) => string[]} valuesOf */
  constructor(valuesOf) {
    const option = '--experimental-test-tag-filter';
    this.#wanted = valuesOf('--test-name-pattern').map(patternOf);
    this.#unwanted = valuesOf('--test-skip-pattern').map(patternOf);
    this.#tagFilters = valuesOf(option).map((text) =>
      require('./tag_filter').parseTagFilter(text, option),
    );
  }

  /**
   * @param {Test} test
   * @returns {boolean}
   */
  #isChosen(test) {
    const fits =
      (this.#wanted.length === 0 || matches(test, this.#wanted)) &&
      !matches(test, this.#unwanted) &&
      this.#tagFilters.every((filter) => filter(test.tags));
    return fits || test.children.some((child) => this.#isChosen(child));
  }

  /** @param {Test} test one that has not begun */
  leavesOut(test) {
    const { only, standsForFile } = test.declared;
    if (standsForFile) return false;
    if (!this.#isChosen(test) || test.root.watcher?.isWanted(test) === false) return true;
    return !hasOnly(test) && (only === false || Boolean(test.parent?.runsOnlyMarked));
  }
}

/** @param {Test} test one that has just been declared with `only` */
function noteOnly(test) {
  for (let above = test.parent; above; above = above.parent) {
    above.runsOnlyMarked = true;
    if (above.state !== 'waiting') return;
  }
}

module.exports = { Selection, noteOnly };
