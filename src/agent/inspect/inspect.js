'use strict';
// Node's formatting of values. inspect_internals.js gives the package its view of the engine.

/**
 * @type {Pick<typeof import('node:util'),
 *   'inspect' | 'format' | 'formatWithOptions' | 'stripVTControlCharacters'> &
 *   {getStringWidth(text: string): number}}
 */
module.exports = /** @type {any} */ (require('node-inspect-extracted'));
