'use strict';

const process = require('../modules/process');

let hasWarned = false;

/** Whether a client refuses a server that it cannot verify, where no option says. */
function verifiesByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarned) {
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections " +
        'and HTTPS requests insecure by disabling certificate verification.',
    );
  }
  hasWarned = true;
  return false;
}

module.exports = { verifiesByDefault };
