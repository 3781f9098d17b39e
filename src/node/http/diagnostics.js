'use strict';
// What `http` tells the subscribers of diagnostics_channel.

const { channel } = require('../modules/diagnostics_channel');

module.exports = {
  clientCreated: channel('http.client.request.created'),
  clientStart: channel('http.client.request.start'),
  clientError: channel('http.client.request.error'),
  clientFinish: channel('http.client.response.finish'),
  serverCreated: channel('http.server.response.created'),
  serverStart: channel('http.server.request.start'),
  serverFinish: channel('http.server.response.finish'),
};
