// Draws the whole page.
/** @import { Moment, Recording, Thread } from './model/types' */
/** @import { Key } from './text/language.js' */
import { drawKeyList } from './controls/commands.js';
import { all, byId, show } from './dom.js';
import { HOSTS } from './model/hosts.js';
import { sceneAt } from './model/scene.js';
import { drawConsole, scrollConsole } from './panels/console.js';
import { drawHeap } from './panels/heap.js';
import { drawQueues } from './panels/queues.js';
import { buildRing, drawRing } from './panels/ring.js';
import { drawRuntime } from './panels/runtime.js';
import { drawSource, scrollSource } from './panels/source.js';
import { drawStack } from './panels/stack.js';
import { drawStory, scrollCauses } from './panels/story.js';
import { drawThreads } from './panels/threads.js';
import { drawTimeline } from './panels/timeline.js';
import { baseName } from './text/format.js';
import { say } from './text/language.js';

const PANELS = [
  drawThreads,
  drawSource,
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
  drawKeyList();
  buildRing(host);
  drawTimeline(recording, steps);
}

/**
 * What a control stands for, which outlasts the element.
 * @param {Element | null} element
 */
function identityOf(element) {
  return element?.getAttribute('data-key') ?? element?.getAttribute('data-focus');
}

/**
 * @param {Recording} recording
 * @param {Moment} step
 * @param {Thread} thread the one that the panels show
 */
export function drawStep(recording, step, thread) {
  const focused = identityOf(document.activeElement);
  const scene = sceneAt(recording, step, thread);
  drawStory(thread === step.thread ? scene : sceneAt(recording, step, step.thread));
  for (const draw of PANELS) draw(scene);

  // These measure the page, so they come last: it is laid out only once.
  scrollCauses();
  scrollSource();
  scrollConsole();
  if (focused) {
    const successor = all('button').find((button) => identityOf(button) === focused);
    successor?.focus({ preventScroll: true });
  }
}
