// The viewer as a page of its own: it holds the trace, and its address holds the step.
import { byId } from './dom.js';
import { startViewer } from './start.js';

/** Browsers limit how often the address may change, so it changes only after a pause. */
const ADDRESS_DELAY = 150;

let addressTimer = 0;

const open = startViewer((step) => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', `#step=${step}`), ADDRESS_DELAY);
});
const player = open(JSON.parse(byId('trace').textContent));

function followAddress() {
  player.goTo(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

addEventListener('hashchange', followAddress);
followAddress();
