'use strict';
// There is no TLS. Packages make an agent before they know whether they will need it, so that much
// works.

const { missingApi, missingFunctions } = require('../../agent/errors');
const { Agent: HttpAgent } = require('../http/agent');
const { legacyClass } = require('../util/legacy_class');

class Agent extends HttpAgent {
  /** @param {object} [options] */
  constructor(options) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
  }

  /** @returns {never} */
  createConnection() {
    throw missingApi('https.Agent.createConnection');
  }
}

module.exports = {
  ...missingFunctions('https', ['Server', 'createServer', 'get', 'request']),
  Agent: legacyClass(Agent),
  globalAgent: new Agent({ keepAlive: true, timeout: 5000 }),
};
