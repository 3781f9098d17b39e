'use strict';
// A certificate as getPeerCertificate() shows it.

const { nameFrom, namesOf } = require('../../web/tls/identity');
const { Buffer } = require('../modules/buffer');

/** @typedef {import('../../web/tls/tls_binding').Certificate} Certificate */

/** @type {Record<string, string | undefined>} */
const NIST_CURVES = { prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' };

/** @param {Uint8Array} bytes @param {string} algorithm */
function fingerprint(bytes, algorithm) {
  const hex = Buffer.from(require('../../web/crypto/digests').hash(algorithm, bytes)).toString(
    'hex',
  );
  return hex.toUpperCase().replace(/..(?!$)/g, '$&:');
}

/** @param {Certificate['access']} access */
function accessByMethod(access) {
  const places = Object.create(null);
  for (const [method, name] of access) {
    const colon = name.indexOf(':');
    (places[`${method} - ${name.slice(0, colon)}`] ??= []).push(name.slice(colon + 1));
  }
  return places;
}

/**
 * The field `pubkey`: the whole of an RSA key, or just the point of an elliptic key.
 * @param {Certificate} certificate
 */
function publicKeyOf({ modulus, curve, bits = 0, publicKey = new Uint8Array() }) {
  if (modulus) return Buffer.from(publicKey);
  return curve && Buffer.from(publicKey.subarray(-1 - 2 * Math.ceil(bits / 8)));
}

/**
 * @param {Certificate | undefined} certificate
 * @returns {Record<string, any>}
 */
function showCertificate(certificate) {
  if (!certificate) return {};
  const { raw, access, usages, serialNumber, modulus, exponent, curve } = certificate;
  const { subject, subjectaltname } = namesOf(certificate);
  return {
    subject,
    issuer: nameFrom(certificate.issuer),
    subjectaltname,
    infoAccess: access.length > 0 ? accessByMethod(access) : undefined,
    ca: certificate.isAuthority,
    modulus,
    exponent: exponent && `0x${exponent}`,
    pubkey: publicKeyOf(certificate),
    bits: (modulus ?? curve) && certificate.bits,
    valid_from: certificate.validFrom,
    valid_to: certificate.validTo,
    fingerprint: fingerprint(raw, 'sha1'),
    fingerprint256: fingerprint(raw, 'sha256'),
    fingerprint512: fingerprint(raw, 'sha512'),
    ext_key_usage: usages.length > 0 ? usages : undefined,
    serialNumber: serialNumber.length % 2 ? `0${serialNumber}` : serialNumber,
    raw: Buffer.from(raw),
    asn1Curve: curve,
    nistCurve: curve && NIST_CURVES[curve],
  };
}

/**
 * The first, which leads to the others through `issuerCertificate`.
 * @param {Certificate[]} chain
 */
function showChain(chain) {
  const shown = chain.map(showCertificate);
  shown.forEach((each, i) => {
    const issuer = shown[i + 1] ?? (chain[i].isSelfIssued && each);
    if (issuer) each.issuerCertificate = issuer;
  });
  return shown[0];
}

module.exports = { showCertificate, showChain };
