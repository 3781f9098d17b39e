// Servers that hold 1,000 connections under wrk: their rate, errors, and memory over time.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BARE_ENV, printTable, ratio } from '../measure.mjs';

const CONNECTIONS = 1000;
const SECONDS = Number(process.env.HTTP_LOAD_SECONDS ?? 15);
/** When memory is read, as parts of the run. */
const MOMENTS = [0.2, 0.5, 0.9];
/** How much more memory at the last moment than at the first still counts as flat. */
const GROWTH_LIMIT = 1.25;
const RATE_TARGET = 0.4;

/** Each is the source of a listener for requests. */
const LISTENERS = {
  http: `(request, response) => response.end('hello')`,
  express: `require('express')().get('/', (request, response) => response.json({ hello: 1 }))`,
};

/** @param {string} listener */
const serverWith = (listener) => `
  const server = require('http').createServer(${listener});
  server.listen({ host: '127.0.0.1', port: 0, backlog: ${CONNECTIONS} }, () => {
    console.log(server.address().port);
  });`;

/**
 * Arguments for sh that run a command with enough descriptors.
 * @param {string[]} command
 */
function withDescriptors(...command) {
  return ['-c', `ulimit -n ${2 * CONNECTIONS} && exec "$@"`, 'sh', ...command];
}

/** @param {number | undefined} pid */
function residentMegabytes(pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** @param {string} report wrk's, which only has these lines if there were errors */
function countErrors(report) {
  const lines = report.match(/(?<=Socket errors:|3xx responses:).*/g) ?? [];
  return (lines.join().match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
}

/**
 * @param {string} program
 * @param {string} source
 * @param {string} cwd
 */
async function load(program, source, cwd) {
  const server = spawn('sh', withDescriptors(program, '-e', source), { cwd, env: BARE_ENV });
  try {
    const url = `http://127.0.0.1:${Number(await once(server.stdout, 'data'))}/`;
    const wrk = withDescriptors('wrk', '-t1', `-c${CONNECTIONS}`, `-d${SECONDS}s`, '-T10s', url);
    const [{ stdout }, ...megabytes] = await Promise.all([
      promisify(execFile)('sh', wrk),
      ...MOMENTS.map((part) =>
        sleep(part * SECONDS * 1000).then(() => residentMegabytes(server.pid)),
      ),
    ]);
    const rate = Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
    return { rate, errors: countErrors(stdout), megabytes };
  } finally {
    server.kill();
  }
}

/** @param {import('../run.mjs').Bench} bench */
export default async function ({ root, gyre, node }) {
  const moments = MOMENTS.map((part) => `MB at ${Math.round(part * SECONDS)} s`);
  const rows = [['Server', 'Requests/s', 'Against Node', 'Errors', ...moments, 'Growth']];
  const cwd = join(root, 'tests/packages');
  for (const [name, listener] of Object.entries(LISTENERS)) {
    const source = serverWith(listener);
    const results = { gyre: await load(gyre, source, cwd), Node: await load(node, source, cwd) };
    for (const [runtime, { rate, errors, megabytes }] of Object.entries(results)) {
      const isOwn = runtime === 'gyre';
      rows.push([
        `${name} on ${runtime}`,
        rate.toFixed(0),
        ratio(rate, results.Node.rate, isOwn && name === 'http' ? RATE_TARGET : undefined),
        String(errors),
        ...megabytes.map((size) => size.toFixed(1)),
        ratio(megabytes.at(-1), megabytes[0], isOwn ? GROWTH_LIMIT : undefined),
      ]);
    }
  }
  printTable(rows);
}
