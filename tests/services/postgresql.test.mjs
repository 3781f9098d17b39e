// The npm package `pg` on gyre, against a PostgreSQL that this file starts on loopback.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { identitiesFile } from '../conformance/cases/node/support/make-identity.mjs';
import { gyre, root } from '../support/gyre.mjs';

const PASSWORD = 'pässword with spaces';
const DEBIAN_FOLDER = '/usr/lib/postgresql';
const identities = JSON.parse(fs.readFileSync(identitiesFile, 'utf8'));

let folder, server, port;

/** Debian keeps the server's programs off the path. */
function program(name) {
  const versions = fs.existsSync(DEBIAN_FOLDER) ? fs.readdirSync(DEBIAN_FOLDER) : [];
  const paths = versions.map((version) => join(DEBIAN_FOLDER, version, 'bin', name));
  return paths.findLast((path) => fs.existsSync(path)) ?? name;
}

/** The server refuses to run as root. */
function serverAccount() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  return { uid, gid };
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

before(async () => {
  folder = fs.mkdtempSync(join(tmpdir(), 'gyre-postgresql-'));
  const account = serverAccount();
  const files = { password: PASSWORD, ...identities.localhost };
  for (const [name, text] of Object.entries(files)) {
    fs.writeFileSync(join(folder, name), text, { mode: 0o600 });
  }
  for (const name of account.uid ? ['.', ...Object.keys(files)] : []) {
    fs.chownSync(join(folder, name), account.uid, account.gid);
  }
  const options = { ...account, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const login = ['--username=tester', '--pwfile=password', '--auth=scram-sha-256'];
  execFileSync(program('initdb'), [...login, '--encoding=UTF8', '--no-sync', 'data'], options);

  port = await freePort();
  const settings = [
    ...['--listen_addresses=127.0.0.1', `--port=${port}`, '--unix_socket_directories='],
    ...['--ssl=on', '--ssl_cert_file=../cert', '--ssl_key_file=../key', '--fsync=off'],
  ];
  server = spawn(program('postgres'), ['-D', 'data', ...settings], options);
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => (log += text).includes('ready to accept') && resolve());
    server.on('error', reject).on('exit', () => reject(new Error(log)));
  });
});

after(async () => {
  if (server?.kill('SIGINT')) await once(server, 'exit');
  fs.rmSync(folder, { recursive: true, force: true });
});

async function runClient(more) {
  const login = { host: '127.0.0.1', port, user: 'tester', database: 'postgres' };
  const settings = JSON.stringify({ ...login, password: PASSWORD, ssl: false, ...more });
  const client = join(root, 'tests/services/postgresql-client.mjs');
  const { stdout, stderr, code } = await gyre([client, settings]);
  assert.deepEqual({ stderr, code }, { stderr: '', code: 0 });
  return JSON.parse(stdout);
}

const WORK = {
  values: { sum: 42, text: 'naïve ✓', size: 200_000 },
  duplicate: '23505',
  kept: ['committed'],
};

test('pg logs in with SCRAM, queries, commits and rolls back', async () => {
  assert.deepEqual(await runClient({}), { ...WORK, isEncrypted: false });
});

test('it does the same over TLS', async () => {
  const ssl = { ca: identities.localhost.cert };
  assert.deepEqual(await runClient({ ssl }), { ...WORK, isEncrypted: true });
});

test('a wrong password is refused', async () => {
  assert.deepEqual(await runClient({ password: 'wrong' }), { refused: '28P01' });
});

test('a certificate that nobody vouches for is refused', async () => {
  assert.deepEqual(await runClient({ ssl: true }), { refused: 'DEPTH_ZERO_SELF_SIGNED_CERT' });
});
