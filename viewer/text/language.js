// The current language, and sentences in it.
import { html } from '../dom.js';
import { english } from './english.js';
import { chinese } from './chinese.js';

/** @typedef {keyof typeof english} Key */
/** @typedef {Record<string, string | number | undefined>} Details */

let messages = navigator.language.startsWith('zh') ? chinese : english;

export function switchLanguage() {
  messages = messages === english ? chinese : english;
}

/**
 * @param {string} key
 * @returns {key is Key}
 */
export function isKey(key) {
  return Object.hasOwn(messages, key);
}

/**
 * @param {string} template
 * @param {Details} details
 */
function fillIn(template, details) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(details[name] ?? ''));
}

/**
 * @param {Key} key
 * @param {Details} details
 */
export function say(key, details = {}) {
  return fillIn(messages[key], details);
}

/**
 * Like say(), with what the message has in backticks set as code.
 * @param {Key} key
 * @param {Details} details
 */
export function sayWithCode(key, details) {
  return messages[key].split('`').map((part, index) => {
    const text = fillIn(part, details);
    return index % 2 ? html('code', {}, text) : text;
  });
}
