// The names that a trace has in words, and not as code, in the current language.
/** @import { Thread } from '../model/types' */
/** @import { Phrase } from './language.js' */
import { isKey, say } from './language.js';

/** @param {string | undefined} label of a task, a wait or a phase */
export function nameLabel(label) {
  const key = `label.${label}`;
  return isKey(key) ? say(key) : label;
}

/** @param {string} name such as `(script)` or `(setTimeout callback)` */
export function nameFrame(name) {
  const [, subject, kind] = /^\((?:(.+) )?(\w+)\)$/.exec(name) ?? [];
  const key = `frame.${kind}`;
  return isKey(key) ? say(key, { subject }) : name;
}

/** @param {Pick<Thread, 'id' | 'isServer'>} thread */
export function nameThread({ id, isServer }) {
  if (isServer) return say('server');
  return id ? say('worker', { id }) : say('mainThread');
}

/** @param {string} verb what a step of a race does to its subject */
export function nameVerb(verb) {
  const key = `verb.${verb}`;
  return isKey(key) ? say(key) : verb;
}

/**
 * @param {string} subject of a race: code in backticks, perhaps with English words around it
 * @returns {Phrase}
 */
export function nameSubject(subject) {
  const [, words, name] = /^([^`]*)`(.*)`$/s.exec(subject) ?? [];
  const [, event] = /^the '(.*)' event of $/.exec(words) ?? [];
  if (event) return ['subject.event', { event, name }];
  const key = words ? `subject.${words.trim()}` : 'name.code';
  return name && isKey(key) ? [key, { name }] : ['subject', { name: subject.replaceAll('`', '') }];
}
