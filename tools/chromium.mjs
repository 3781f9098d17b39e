import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Starts the Chromium that is on PATH, with its own use of the network turned off. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
