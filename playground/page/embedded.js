// What playground/build.mjs has put into the page.
import { byId } from '../../viewer/dom.js';

/**
 * @typedef {object} Example
 * @property {string} id its number, as in "04"
 * @property {string} code
 * @property {string} host
 * @property {string} clicks
 */

/** @type {{ wasm: string, worker: string, viewer: string, notices: string, examples: Example[] }} */
export const embedded = JSON.parse(byId('embedded').textContent);
