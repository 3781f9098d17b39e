// The names that a trace has in words, and not as code, in the current language.
/** @import { Thread } from '../model/types' */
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
