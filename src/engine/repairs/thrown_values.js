'use strict';
// Where the latest literal was thrown. See thrown_values_rewrite.js.

/** @type {{value: unknown, site: Error} | undefined} */
let latest;

/** @param {unknown} value */
function noteThrow(value) {
  latest = { value, site: new Error() };
  return value;
}

/**
 * An error whose stack tells where `value` was thrown, or else the value itself.
 * @param {unknown} value
 */
function siteOf(value) {
  return latest && latest.value === value ? latest.site : value;
}

module.exports = { noteThrow, siteOf };
