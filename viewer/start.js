// Connects the controls to the panels, for one trace.
/** @import { Trace } from './model/types' */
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
 * Gives the player, which shows nothing until it is sent to a step.
 * @param {Trace} trace
 * @param {(step: number) => void} onStep
 * @param {{ language?: () => void, theme?: () => void }} commands in place of the viewer's own
 */
export function startViewer(trace, onStep, commands = {}) {
  const recording = readTrace(trace);
  const steps = chooseSteps(recording);

  const player = new Player(steps, (motionTime) => {
    drawTransport(player);
    onStep(player.index);
    withMotion(() => drawStep(recording, player.step, player.step.thread), motionTime);
  });

  bindCommands({
    play: () => player.togglePlay(),
    forward: () => player.goTo(player.index + 1),
    back: () => player.goTo(player.index - 1),
    nextTask: () => player.goToTask(1),
    previousTask: () => player.goToTask(-1),
    goToDelay: () => player.goToDelay(),
    restart: () => player.goTo(0),
    finish: () => player.goTo(player.last),
    faster: () => changeSpeed(player, 1),
    slower: () => changeSpeed(player, -1),
    theme: switchTheme,
    keys: () => byId('keys').togglePopover(),
    language() {
      switchLanguage();
      drawSurroundings(recording, steps);
      drawStep(recording, player.step, player.step.thread);
    },
    ...commands,
  });

  // The panels' buttons come and go with each step, so their clicks are all taken here.
  addEventListener('click', ({ target }) => {
    const { jump, ref, thread } = /** @type {Element} */ (target).closest('button')?.dataset ?? {};
    if (jump) player.goToEvent(Number(jump));
    if (ref) all(`[data-key="object-${ref}"]`)[0]?.focus();
    const chosen = thread && recording.threads.find(({ id }) => id === Number(thread));
    if (chosen) drawStep(recording, player.step, chosen);
  });

  bindTransport(player);
  drawSurroundings(recording, steps);
  return player;
}
