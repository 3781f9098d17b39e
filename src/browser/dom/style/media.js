'use strict';
// matchMedia(), and the size of the window. screen.c answers the queries.

const { EventTarget, defineHandlers } = require('../../../web/events/events_binding');
const { SCREEN_HEIGHT, SCREEN_WIDTH, mediaMatches } = require('./style_binding');

/** The screen never changes, so no listener is ever called. */
class MediaQueryList extends EventTarget {
  /** @param {string} media */
  constructor(media) {
    super();
    this.media = media;
    this.matches = mediaMatches(media);
  }

  /** @param {() => void} listener */
  addListener(listener) {
    this.addEventListener('change', listener);
  }

  /** @param {() => void} listener */
  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}
defineHandlers(MediaQueryList.prototype, 'onchange');

module.exports = {
  /** @param {unknown} query */
  matchMedia: (query) => new MediaQueryList(`${query}`),
  screen: {
    width: SCREEN_WIDTH,
    height: SCREEN_HEIGHT,
    availWidth: SCREEN_WIDTH,
    availHeight: SCREEN_HEIGHT,
    colorDepth: 24,
    pixelDepth: 24,
  },
  innerWidth: SCREEN_WIDTH,
  innerHeight: SCREEN_HEIGHT,
};
