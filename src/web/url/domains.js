'use strict';
// Stands before tr46, which ASCII names do not need: they pass even if their Punycode is bad.

/**
 * @param {string} domain
 * @param {object} options
 * @returns {string | null}
 */
function toASCII(domain, options) {
  if (/^\p{ASCII}*$/u.test(domain)) return domain.toLowerCase();
  return require('tr46').toASCII(domain, options);
}

module.exports = { toASCII };
