// Draws the whole page.
/** @import { Moment, Recording, SourceFile, Thread } from './model/types' */
/** @import { Key } from './text/language.js' */
import { drawKeyList } from './controls/commands.js';
import { all, byId, show } from './dom.js';
import { HOSTS } from './model/hosts.js';
import { sceneAt } from './model/scene.js';
import { waitKey } from './panels/cards.js';
import { drawConsole, scrollConsole } from './panels/console.js';
import { drawDocument, scrollDocument } from './panels/document.js';
import { drawHeap } from './panels/heap.js';
import { drawQueues } from './panels/queues.js';
import { buildRace, drawRace, scrollRace } from './panels/race.js';
import { drawRing } from './panels/ring.js';
import { drawRuntime } from './panels/runtime.js';
import { drawSource, listFiles, scrollSource } from './panels/source.js';
import { drawStack } from './panels/stack.js';
import { drawStory, scrollCauses } from './panels/story.js';
import { drawThreads } from './panels/threads.js';
import { drawTimeline } from './panels/timeline.js';
import { baseName } from './text/format.js';
import { say } from './text/language.js';

/** In pixels. */
const MARGIN = 12;
const PANELS = [
  drawThreads,
  drawRace,
  drawDocument,
  drawConsole,
  drawStack,
  drawHeap,
  drawRing,
  drawRuntime,
  drawQueues,
];

/**
 * What changes with the language, but not with the step.
 * @param {Recording} recording
 * @param {Moment[]} steps
 */
export function drawSurroundings(recording, steps) {
  const { program, host } = recording.trace;
  document.title = `${baseName(program)} · gyre`;
  document.documentElement.lang = say('languageTag');
  for (const element of all('[data-text]')) {
    element.textContent = say(/** @type {Key} */ (element.dataset.text));
  }
  for (const element of all('[data-label]')) {
    element.title = element.ariaLabel = say(/** @type {Key} */ (element.dataset.label));
  }
  show('program', baseName(program));
  show('host', HOSTS[host].title);
  byId('goToDelay').hidden = !steps.some(({ event }) => event.type === 'delay');
  byId('goToError').hidden = recording.errors.length === 0;
  document.body.classList.toggle('has-document', recording.changes.length > 0);
  drawKeyList();
  listFiles(recording);
  buildRace(recording);
  drawTimeline(recording, steps);
}

/**
 * A name for a control that stays the same when its element is drawn anew.
 * @param {Element | null} element
 */
function identityOf(element) {
  return element?.getAttribute('data-key') ?? element?.getAttribute('data-focus');
}

/**
 * On a phone the panels scroll. This keeps in view the card that the step is about, and as much as
 * possible of the source above it.
 * @param {Moment} step
 */
function scrollPanels({ event: { type }, task, wait, at }) {
  const [view] = all('main');
  if (view.scrollHeight <= view.clientHeight) return;
  const selectors = {
    enqueue: `[data-key="task-${task?.id}"]`,
    wait: `[data-key="${wait && waitKey(wait)}"]`,
    output: `[data-key="output-${at}"]`,
    document: '#document [aria-current]',
  };
  const [card] = all(selectors[/** @type {keyof selectors} */ (type)] ?? '#running', view);
  if (!card) return;
  const { top, bottom } = card.getBoundingClientRect();
  const frame = view.getBoundingClientRect();
  view.scrollTop += Math.min(bottom - frame.bottom + MARGIN, top - frame.top);
}

/**
 * @param {Recording} recording
 * @param {Moment} step
 * @param {Thread} thread the one that the panels show
 * @param {SourceFile} [file] one that the reader has opened
 */
export function drawStep(recording, step, thread, file) {
  const focused = identityOf(document.activeElement);
  const scene = sceneAt(recording, step, thread);
  drawStory(thread === step.thread ? scene : sceneAt(recording, step, step.thread));
  for (const draw of PANELS) draw(scene);
  drawSource(scene, file);

  // These measure the page, so they come last: it is laid out only once.
  scrollCauses();
  scrollRace();
  scrollSource();
  scrollDocument();
  scrollConsole();
  scrollPanels(step);
  if (focused) {
    const successor = all('button').find((button) => identityOf(button) === focused);
    successor?.focus({ preventScroll: true });
  }
}
