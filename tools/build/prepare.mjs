/**
 * Applies to a built-in module the rewrites that users' code gets at load.
 * @param {string} text
 */
export function prepare(text) {
  return text;
}
