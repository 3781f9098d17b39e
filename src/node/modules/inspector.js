'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../agent/errors');

const GROUPS = {
  console: 'debug dir error info log table trace warn',
  DOMStorage:
    'domStorageItemAdded domStorageItemRemoved domStorageItemUpdated domStorageItemsCleared ' +
    'registerStorage',
  Network:
    'dataReceived dataSent loadingFailed loadingFinished requestWillBeSent responseReceived ' +
    'webSocketClosed webSocketCreated webSocketHandshakeResponseReceived',
  NetworkResources: 'put',
};

const groups = Object.entries(GROUPS).map(([name, functions]) => [
  name,
  missingFunctions(`inspector.${name}`, functions.split(' ')),
]);

module.exports = {
  ...Object.fromEntries(groups),
  url: () => undefined,
  ...missingFunctions('inspector', ['Session', 'close', 'open', 'waitForDebugger']),
};
