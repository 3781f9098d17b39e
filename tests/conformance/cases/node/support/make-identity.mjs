// Makes identities.json, the keys and certificates of the TLS tests. No key is kept in git.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LOCAL = 'subjectAltName=DNS:localhost,IP:127.0.0.1';
const AUTHORITY = 'basicConstraints=critical,CA:TRUE';
/** Each name's issuer, extension and days of life. */
const IDENTITIES = {
  localhost: ['localhost', LOCAL],
  root: ['root', AUTHORITY],
  middle: ['root', AUTHORITY],
  server: ['root', LOCAL],
  expired: ['root', LOCAL, 0],
  wild: ['middle', 'subjectAltName=DNS:*.wild.test,IP:::1'],
  client: ['root', 'extendedKeyUsage=clientAuth'],
};

function makeIdentities(cwd) {
  const openssl = (command, input) => execFileSync('openssl', command.split(' '), { cwd, input, stdio: 'pipe' });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const made = {};
  for (const [name, [issuer, extension, days = 36500]] of Object.entries(IDENTITIES)) {
    writeFileSync(join(cwd, 'extension'), extension);
    const request = openssl(`req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -subj /O=Test/CN=${name}`);
    const signer = issuer === name ? `-signkey ${name}.key` : `-CA ${issuer}.crt -CAkey ${issuer}.key`;
    openssl(`x509 -req ${signer} -set_serial ${10 + Object.keys(made).length} -days ${days} -extfile extension -out ${name}.crt`, request);
    made[name] = { key: read(`${name}.key`), cert: read(`${name}.crt`) };
  }
  made.lockedKey = `${openssl('pkey -in server.key -aes128 -passout pass:secret')}`;
  made.archive = openssl('pkcs12 -export -in server.crt -inkey server.key -passout pass:secret').toString('base64');
  return made;
}

export const identitiesFile = fileURLToPath(new URL('identities.json', import.meta.url));
if (!existsSync(identitiesFile)) {
  const folder = mkdtempSync(join(tmpdir(), 'gyre-identities-'));
  const identities = makeIdentities(folder);
  rmSync(folder, { recursive: true });
  // Put in place at once, as several tests may start together.
  writeFileSync(`${identitiesFile}.${process.pid}`, JSON.stringify(identities));
  renameSync(`${identitiesFile}.${process.pid}`, identitiesFile);
}
