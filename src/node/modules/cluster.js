'use strict';

const process = require('./process');

module.exports =
  process.env.NODE_UNIQUE_ID && process.send
    ? require('../cluster/member').joinCluster(process)
    : require('../cluster/primary');
