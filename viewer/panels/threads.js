// A tab for each living thread, if the program has workers.
/** @import { Scene } from '../model/types' */
import { html, show } from '../dom.js';
import { latestBy, openAt } from '../model/search.js';
import { nameThread } from '../text/names.js';
import { more } from './cards.js';

const MAX_TABS = 8;

/** @param {Scene} scene */
export function drawThreads({ recording, step, thread: shown }) {
  if (recording.threads.length === 1) return show('threads');
  const living = openAt(recording.threads, step.at);
  const listed = new Set([...living.slice(0, MAX_TABS), shown]);
  const tabs = [...listed].map((thread) =>
    html(
      'button',
      {
        'aria-pressed': String(thread === shown),
        'data-tone': latestBy(thread.moments, step.at)?.stack?.task.queue ?? 'other',
        'data-focus': `thread-${thread.id}`,
        'data-thread': thread.id,
      },
      nameThread(thread),
    ),
  );
  show('threads', ...tabs, more(living.length - listed.size));
}
