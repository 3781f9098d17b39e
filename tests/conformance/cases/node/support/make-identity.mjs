// Makes the key and certificate that localhost-identity.js reads. No key is kept in git.
import { execFileSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const file = fileURLToPath(new URL('localhost.pem', import.meta.url));
if (!existsSync(file)) {
  // One file, put in place at once, as several checkers may start together.
  const draft = `${file}.${process.pid}`;
  const names = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', draft];
  execFileSync('openssl', ['req', '-x509', '-days', '36500', ...names, ...key, '-out', draft], { stdio: 'ignore' });
  renameSync(draft, file);
}
