// Connects the controls to the panels.
/** @import { Recording, Thread, Trace } from './model/types' */
import { bindCommands } from './controls/commands.js';
import { Player } from './controls/player.js';
import { switchTheme } from './controls/theme.js';
import { bindTransport, changeSpeed, drawTransport } from './controls/transport.js';
import { all, byId } from './dom.js';
import { readTrace } from './model/recording.js';
import { chooseSteps } from './model/steps.js';
import { withMotion } from './motion.js';
import { drawStep, drawSurroundings } from './page.js';
import { switchLanguage } from './text/language.js';

/**
 * Gives a function that opens a trace in place of the last one. Its player shows nothing until it
 * is sent to a step.
 * @param {(step: number) => void} onStep
 * @param {{ language?: () => void, theme?: () => void }} commands in place of the viewer's own
 */
export function startViewer(onStep, commands = {}) {
  /** @type {Recording} */
  let recording;
  /** @type {Thread} the one that the panels show */
  let shown;

  const player = new Player((motionTime) => {
    drawTransport(player);
    onStep(player.index);
    shown = player.step.thread;
    withMotion(() => drawStep(recording, player.step, shown), motionTime);
  });

  bindCommands({
    play: () => player.togglePlay(),
    forward: () => player.goTo(player.index + 1),
    back: () => player.goTo(player.index - 1),
    nextTask: () => player.goToTask(1),
    previousTask: () => player.goToTask(-1),
    goToDelay: () => player.goToNext(player.steps.filter(({ event }) => event.type === 'delay')),
    goToError: () => player.goToNext(recording.errors),
    restart: () => player.goTo(0),
    finish: () => player.goTo(player.last),
    faster: () => changeSpeed(player, 1),
    slower: () => changeSpeed(player, -1),
    theme: switchTheme,
    keys: () => byId('keys').togglePopover(),
    language() {
      switchLanguage();
      drawSurroundings(recording, player.steps);
      drawStep(recording, player.step, shown);
    },
    ...commands,
  });

  // The panels' buttons come and go with each step, so their clicks are all taken here.
  addEventListener('click', ({ target }) => {
    const { jump, ref, thread } = /** @type {Element} */ (target).closest('button')?.dataset ?? {};
    if (jump) player.goToEvent(Number(jump));
    if (ref) all(`[data-key="object-${ref}"]`)[0]?.focus();
    if (!thread) return;
    shown = recording.threads.find(({ id }) => id === Number(thread)) ?? shown;
    drawStep(recording, player.step, shown);
  });
  byId('file').addEventListener('change', ({ target }) => {
    const { selectedIndex } = /** @type {HTMLSelectElement} */ (target);
    drawStep(recording, player.step, shown, recording.files[selectedIndex]);
  });
  bindTransport(player);

  /** @param {Trace} trace */
  return (trace) => {
    recording = readTrace(trace);
    player.load(chooseSteps(recording));
    drawSurroundings(recording, player.steps);
    return player;
  };
}
