// What playground/build.mjs has put into the page.
/** @import { Action } from './commands.js' */
import { byId } from '../../viewer/dom.js';

/**
 * @typedef {object} Example
 * @property {string} id its number, as in "04"
 * @property {string} code
 * @property {string} host
 * @property {Action[]} actions
 */

/**
 * @typedef {object} Embedded
 * @property {string} worker
 * @property {string} viewer
 * @property {string} notices
 * @property {Example[]} examples
 * @property {[path: string, text: string][]} files that the examples load
 */

/** @type {Embedded} */
export const embedded = JSON.parse(byId('embedded').textContent);
