'use strict';
// Stands before tr46, which plain ASCII names do not need.

/**
 * @param {string} domain
 * @param {object} options
 * @returns {string | null}
 */
function toASCII(domain, options) {
  if (/^[\w.-]*$/.test(domain) && !/xn--/i.test(domain)) return domain.toLowerCase();
  return require('tr46').toASCII(domain, options);
}

module.exports = { toASCII };
