'use strict';

const streams = require('../../../web/streams');

const classes = Object.entries(streams).filter(([name]) => /^[A-Z]/.test(name));

/**
 * @param {any} stream
 * @param {boolean} cloneForBranch2
 */
function ReadableStreamTee(stream, cloneForBranch2 = false) {
  if (!(stream instanceof streams.ReadableStream))
    throw require('../../../agent/errors').invalidArgType('stream', 'ReadableStream', stream);
  require('../../../agent/validate').validateBoolean(cloneForBranch2, 'cloneForBranch2');
  const { operations } = require('../../web_streams/operations');
  return operations.tee(stream, cloneForBranch2);
}

module.exports = {
  ...Object.fromEntries(classes),
  ReadableStreamTee,
  ...require('../../zlib/web_streams'),
};
