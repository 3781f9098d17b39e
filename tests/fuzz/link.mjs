// The playground's links: any fragment opens a program, whose own link opens the same again, and
// which gives the gyre command only the options that it should have.
import assert from 'node:assert';

const LESSON = { id: '04', code: '', host: 'node', actions: [] };
const OPTION = /^--(format|max-events|host|schedule|click|type|press|memory-limit)$/;

// The page's modules read the lessons from an element as they load.
const textContent = JSON.stringify({ examples: [LESSON], files: [] });
globalThis.document = { getElementById: () => ({ textContent }) };
const { addressOf, openAddress } = await import('../../playground/page/address.js');
const { traceJob } = await import('../../playground/page/commands.js');

globalThis.check = (bytes, fragment) => {
  const opened = openAddress(`#${fragment}`);
  const { program, step } = opened;
  assert.ok(['node', 'node10', 'browser'].includes(program.host));
  assert.ok(Number.isSafeInteger(step) && step >= 0);

  const address = addressOf(opened);
  assert.match(address, /^#[\w%&*+=.-]+$/);
  assert.strictEqual(JSON.stringify(openAddress(address)), JSON.stringify(opened));

  const words = traceJob(program).words.slice(1, -2);
  for (let at = 0; at < words.length; at += words[at] === '--race' ? 1 : 2) {
    assert.ok(words[at] === '--race' || OPTION.test(words[at]));
  }
};
