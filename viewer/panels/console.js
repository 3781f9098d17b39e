// What the program has printed so far, on all of its threads.
/** @import { Moment, Scene } from '../model/types' */
import { byId, html, show } from '../dom.js';
import { countBy } from '../model/search.js';
import { shorten } from '../text/format.js';
import { nameThread } from '../text/names.js';
import { lineOf, more, placeholder } from './cards.js';
import { topKey } from './stack.js';

const MAX_OUTPUTS = 60;
const MAX_LENGTH = 4000;

/**
 * @param {Moment} output
 * @param {Moment} step
 */
function drawOutput(output, step) {
  const { at, event, thread, stack, position } = output;
  const author = event.relayed ? { id: stack?.task.wait?.worker ?? 0 } : thread;
  return html(
    'button',
    {
      class: `output ${event.stream}`,
      'aria-current': output === step,
      'data-tone': stack?.task.queue,
      'data-key': `output-${at}`,
      'data-from': topKey(output),
      'data-jump': at,
    },
    html('samp', {}, shorten(event.text.replace(/\n$/, ''), MAX_LENGTH)),
    author.id > 0 && html('span', { class: 'badge' }, nameThread(author)),
    html('small', {}, lineOf(position)),
  );
}

/** @param {Scene} scene */
export function drawConsole({ recording: { outputs }, step }) {
  const count = countBy(outputs, step.at);
  const hidden = Math.max(0, count - MAX_OUTPUTS);
  show(
    'console',
    more(hidden),
    ...outputs.slice(hidden, count).map((output) => drawOutput(output, step)),
    count === 0 && placeholder('noOutput'),
  );
}

export function scrollConsole() {
  byId('console').scrollTop = byId('console').scrollHeight;
}
