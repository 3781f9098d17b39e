// The current language, and sentences in it.
import { html } from '../dom.js';
import { english } from './english.js';
import { chinese } from './chinese.js';

/** @typedef {keyof typeof english} Key */
/** @typedef {{ [name: string]: string | number | Phrase | undefined }} Details */
/** @typedef {[Key, Details]} Phrase */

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
 * The message for this special case, if there is one.
 * @param {string} special
 * @param {Key} general
 */
export function preferring(special, general) {
  return isKey(special) ? special : general;
}

/**
 * A message as runs of text, each of which is code or not. The details are put in last, so
 * backticks and braces in them mean nothing.
 * @param {Key} key
 * @param {Details} details
 * @returns {{ text: string, isCode: boolean }[]}
 */
function compose(key, details) {
  return messages[key].split('`').flatMap((part, backticks) =>
    part.split(/[{}]/).flatMap((word, braces) => {
      const value = braces % 2 ? (details[word] ?? '') : word;
      if (Array.isArray(value)) return compose(...value);
      return value === '' ? [] : { text: String(value), isCode: backticks % 2 === 1 };
    }),
  );
}

/**
 * @param {Key} key
 * @param {Details} details
 */
export function say(key, details = {}) {
  return compose(key, details)
    .map(({ text }) => text)
    .join('');
}

/**
 * Like say(), but with a capital letter, and with what is in backticks set as code.
 * @param {Key} key
 * @param {Details} details
 */
export function saySentence(key, details) {
  return compose(key, details).map(({ text, isCode }, index) => {
    if (isCode) return html('code', {}, text);
    return index === 0 ? text[0].toUpperCase() + text.slice(1) : text;
  });
}
