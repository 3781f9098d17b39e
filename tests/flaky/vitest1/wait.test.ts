import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';

test('a result comes when it is awaited', async () => {
  expect((await stat('.')).isDirectory()).toBe(true);
});

// Nothing makes the disk answer within 20 ms.
test('flaky: a result comes within a pause', async () => {
  let hasCome = false;
  stat('.').then(() => (hasCome = true));
  await sleep(20);
  expect(hasCome).toBe(true);
});
