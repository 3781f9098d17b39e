// What the page keeps in the browser: preferences, and drafts, which are the reader's own programs.
/** @import { Program } from './commands.js' */

const PREFIX = 'gyre.';
const DRAFT = 'draft.';

/** A browser may refuse its storage, or have it full. */
const storage = (() => {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
})();

/** @param {string} key */
export function recall(key) {
  return storage?.getItem(PREFIX + key) ?? undefined;
}

/**
 * False if it could not be kept.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    storage?.setItem(PREFIX + key, value);
    return storage !== undefined;
  } catch {
    return false;
  }
}

export function newDraftId() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** @returns {{ id: string, program: Program, saved: number }[]} the last to be saved first */
export function listDrafts() {
  return Object.entries(storage ?? {})
    .filter(([key]) => key.startsWith(PREFIX + DRAFT))
    .map(([, json]) => JSON.parse(json))
    .sort((a, b) => b.saved - a.saved);
}

/**
 * @param {string} id
 * @param {Program} program
 */
export function saveDraft(id, program) {
  return remember(DRAFT + id, JSON.stringify({ id, program, saved: Date.now() }));
}

/** @param {string} id */
export function removeDraft(id) {
  storage?.removeItem(PREFIX + DRAFT + id);
}
