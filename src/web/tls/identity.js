'use strict';
// Whether a certificate is for the host that a client meant to reach.

const { ipVersion } = require('../net/lookup_binding');

/** @typedef {{subject?: Record<string, any>, subjectaltname?: string}} Names */

/**
 * A key that comes more than once has a list.
 * @param {[key: string, value: string][]} parts
 */
function nameFrom(parts) {
  const name = Object.create(null);
  for (const [key, value] of parts) name[key] = key in name ? [name[key], value].flat() : value;
  return name;
}

/**
 * A name that could be taken for several is quoted, and its commas are escaped.
 * @param {string} name
 */
function quoteIfUnsafe(name) {
  const start = name.indexOf(':') + 1;
  const value = name.slice(start);
  if (!/["',\\]|[^ -~]/.test(value)) return name;
  return name.slice(0, start) + JSON.stringify(value).replaceAll(',', '\\u002c');
}

/**
 * @param {import('./tls_binding').Certificate | undefined} certificate
 * @returns {Names}
 */
function namesOf(certificate) {
  if (!certificate) return {};
  const subjectaltname = certificate.alternativeNames.map(quoteIfUnsafe).join(', ');
  return { subject: nameFrom(certificate.subject), subjectaltname: subjectaltname || undefined };
}

/** @param {string} name */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .split('.');

/**
 * A `*` stands for some of the first label, and only in a name of three labels or more.
 * @param {string} host
 * @param {string} pattern
 */
function matches(host, pattern) {
  const [label, ...domain] = labelsOf(host);
  const [first, ...rest] = labelsOf(pattern);
  if (/[^!-~]/.test(pattern) || !first || rest.includes('')) return false;
  if (domain.length !== rest.length || domain.some((each, i) => each !== rest[i])) return false;
  const [prefix, suffix, ...more] = first.split('*');
  if (suffix === undefined || first.includes('xn--')) return label === first;
  if (more.length > 0 || rest.length < 2 || label.length < first.length - 1) return false;
  return label.startsWith(prefix) && label.endsWith(suffix);
}

/** @param {string} address */
function canonicalAddress(address) {
  if (ipVersion(address) !== 6 || address.includes('%')) return address;
  return new (require('../url/url').URL)(`http://[${address}]`).hostname.slice(1, -1);
}

/**
 * @param {string} host
 * @param {Names} names
 */
function findMismatch(host, { subject, subjectaltname = '' }) {
  /** @param {string} kind */
  const listed = (kind) =>
    subjectaltname
      .split(', ')
      .filter((name) => name.startsWith(kind))
      .map((name) => name.slice(kind.length));
  if (ipVersion(host)) {
    const addresses = listed('IP Address:').map(canonicalAddress);
    if (addresses.includes(canonicalAddress(host))) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  const domains = listed('DNS:');
  const patterns = domains.length > 0 ? domains : [subject?.CN ?? []].flat();
  if (patterns.length === 0) return 'Cert does not contain a DNS name';
  if (patterns.some((pattern) => matches(host, pattern))) return undefined;
  const place =
    domains.length > 0 ? `in the cert's altnames: ${subjectaltname}` : `cert's CN: ${subject?.CN}`;
  return `Host: ${host}. is not ${place}`;
}

/**
 * @param {string} hostname
 * @param {Names} cert
 * @returns {Error | undefined}
 */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = findMismatch(host, cert);
  if (!reason) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  const error = require('../../agent/errors').codedError(
    Error,
    'ERR_TLS_CERT_ALTNAME_INVALID',
    message,
  );
  return Object.assign(error, { reason, host, cert });
}

module.exports = { checkServerIdentity, nameFrom, namesOf };
