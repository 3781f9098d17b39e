// What the program has printed so far, on all of its threads.
/** @import { Moment, Scene } from '../model/types' */
import { byId, html, show } from '../dom.js';
import { countBy } from '../model/search.js';
import { shorten } from '../text/format.js';
import { say } from '../text/language.js';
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
  const worker = thread.id > 0 && say('worker', { id: thread.id });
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
    html('small', {}, [worker, lineOf(position)].filter(Boolean).join(' · ')),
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
