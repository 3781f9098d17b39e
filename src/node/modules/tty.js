'use strict';

const { isOutputCaptured } = require('../../agent/agent_binding');
const { kindOf } = require('../stdio/terminal_binding');

module.exports = {
  /** @param {number} fd */
  isatty(fd) {
    if (fd !== (fd | 0) || (isOutputCaptured && (fd === 1 || fd === 2))) return false;
    return kindOf(fd) === 'tty';
  },
  get ReadStream() {
    return require('../stdio/terminal_input').ReadStream;
  },
  get WriteStream() {
    return require('../stdio/terminal_output').WriteStream;
  },
};
