#!/usr/bin/env node
// Runs generated programs on a real host and on gyre, and counts the verdicts.
//   run.mjs [--host node|node10|browser] [--from SEED] [--count N] [--jobs N] [--runs N]
//           [--aimed-runs N] [--print] [--shrink]
// --runs bounds the longest search, and --aimed-runs one that is aimed at the host's order.
// --print only shows the programs. --shrink makes one whose order is not found as small as it can.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { grammars } from './grammar.mjs';
import { openHost } from './hosts.mjs';
import { VERDICTS, judge } from './judge.mjs';
import { generate, sourceOf } from './program.mjs';
import { shrink } from './shrink.mjs';

const { values: options } = parseArgs({
  options: {
    host: { type: 'string', default: 'node' },
    from: { type: 'string', default: '0' },
    count: { type: 'string', default: '100' },
    jobs: { type: 'string', default: '1' },
    runs: { type: 'string', default: '1000' },
    'aimed-runs': { type: 'string', default: '5000' },
    print: { type: 'boolean' },
    shrink: { type: 'boolean' },
  },
});

const mostRuns = Number(options.runs);
const budgets = [...[30, 200, 1000, 5000].filter((runs) => runs < mostRuns), mostRuns];

const isMismatch = ({ verdict }) => !['usual', 'found', 'aimed'].includes(verdict);
const inLine = ({ stdout, exit }) =>
  stdout.trim().replaceAll('\n', ', ') + (exit ? `; exit ${exit}` : '');

function report(program, { verdict, real, got }) {
  console.log(`${program.name}: ${verdict}\n  host: ${inLine(real)}\n  gyre: ${inLine(got)}`);
}

async function reportShrunk(program, court) {
  let last;
  const smallest = await shrink(program, async (smaller) => {
    const result = await judge(smaller, court);
    if (isMismatch(result)) last = result;
    return isMismatch(result);
  });
  console.log(sourceOf(smallest));
  if (last) report(smallest, last);
}

/** Takes programs from `queue`, an iterator that other jobs share. */
async function work(queue, folder, counts) {
  const host = await openHost[options.host]();
  const court = { host, folder, budgets, aimedRuns: Number(options['aimed-runs']) };
  for (const program of queue) {
    const result = await judge(program, court);
    counts[result.verdict]++;
    if (isMismatch(result)) report(program, result);
    if (isMismatch(result) && options.shrink) await reportShrunk(program, court);
  }
  await host.close();
}

async function judgeAll(programs) {
  const folder = mkdtempSync(join(tmpdir(), 'gyre-generated-'));
  const counts = Object.fromEntries(Object.keys(VERDICTS).map((verdict) => [verdict, 0]));
  const queue = programs.values();
  await Promise.all(
    Array.from({ length: Number(options.jobs) }, () => work(queue, folder, counts)),
  );
  rmSync(folder, { recursive: true });
  for (const [verdict, meaning] of Object.entries(VERDICTS)) {
    console.log(`${`${counts[verdict]}`.padStart(6)} ${verdict}: ${meaning}`);
  }
  process.exitCode = counts.wrong ? 1 : 0;
}

const programs = Array.from({ length: Number(options.count) }, (_, n) =>
  generate(grammars[options.host], Number(options.from) + n),
);
if (options.print) console.log(programs.map(sourceOf).join('\n'));
else await judgeAll(programs);
