// A server that holds 1,000 connections under wrk: its errors, and its memory over time.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BARE_ENV, printTable, ratio } from '../measure.mjs';

const CONNECTIONS = 1000;
const SECONDS = Number(process.env.HTTP_LOAD_SECONDS ?? 30);
/** When memory is read, as parts of the run. */
const MOMENTS = [0.2, 0.5, 0.9];
/** How much more memory at the last moment than at the first still counts as flat. */
const GROWTH_LIMIT = 1.25;

const SERVER = `
  const server = require('http').createServer((request, response) => response.end('hello'));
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

/** @param {string} program */
async function load(program) {
  const server = spawn('sh', withDescriptors(program, '-e', SERVER), { env: BARE_ENV });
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
export default async function ({ gyre, node }) {
  const results = { gyre: await load(gyre), Node: await load(node) };
  const moments = MOMENTS.map((part) => `MB at ${Math.round(part * SECONDS)} s`);
  printTable([
    ['Server', 'Requests/s', 'Against Node', 'Errors', ...moments, 'Growth'],
    ...Object.entries(results).map(([name, { rate, errors, megabytes }]) => [
      name,
      rate.toFixed(0),
      ratio(rate, results.Node.rate),
      String(errors),
      ...megabytes.map((size) => size.toFixed(1)),
      ratio(megabytes.at(-1), megabytes[0], name === 'gyre' ? GROWTH_LIMIT : undefined),
    ]),
  ]);
}
