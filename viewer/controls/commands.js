// What the buttons and the keys do. A command's name is also its button's id and its message's key.
/** @import { Key } from '../text/language.js' */
import { html, show } from '../dom.js';
import { say } from '../text/language.js';

/** @satisfies {Partial<Record<Key, string[]>>} */
const KEYS = {
  play: [' '],
  forward: ['ArrowRight', 'PageDown'],
  back: ['ArrowLeft', 'PageUp'],
  nextTask: ['n'],
  previousTask: ['p'],
  goToDelay: ['d'],
  goToError: ['e'],
  restart: ['Home'],
  finish: ['End'],
  faster: ['+', '='],
  slower: ['-'],
  language: ['l'],
  theme: ['t'],
  keys: ['?'],
};

/** @typedef {keyof typeof KEYS} Command */

const COMMANDS = /** @type {Command[]} */ (Object.keys(KEYS));

/** @type {Record<string, string>} */
const KEY_CAPS = { ' ': 'Space', ArrowRight: '→', ArrowLeft: '←' };

/**
 * Keys with a modifier are the browser's, and Space belongs to a control that has the focus.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  return key === ' ' && target instanceof Element && target.matches('button, select, summary');
}

/** @param {Record<Command, () => void>} actions */
export function bindCommands(actions) {
  for (const command of COMMANDS) {
    const button = document.querySelector(`button#${command}`);
    button?.addEventListener('click', actions[command]);
    // A click must not take the focus, or Space would press that button again instead of playing.
    button?.addEventListener('mousedown', (event) => event.preventDefault());
  }
  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = COMMANDS.find((name) => KEYS[name].includes(key));
    if (!command || isTaken(event)) return;
    event.preventDefault();
    actions[command]();
  });
}

export function drawKeyList() {
  const rows = COMMANDS.flatMap((command) => [
    html('dt', {}, ...KEYS[command].map((key) => html('kbd', {}, KEY_CAPS[key] ?? key))),
    html('dd', {}, say(command)),
  ]);
  show('keys', ...rows);
}
