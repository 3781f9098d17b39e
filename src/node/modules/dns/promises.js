'use strict';

const { missingFunctions } = require('../../../agent/errors');
const { getDefaultResultOrder, lookupPromise, setDefaultResultOrder } = require('../../net/lookup');

const RECORDS = '4 6 Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ');
const MISSING = ['Resolver', 'getServers', 'setServers', 'lookupService', 'resolve', 'reverse'];

module.exports = {
  ...missingFunctions('dns', [...MISSING, ...RECORDS.map((record) => `resolve${record}`)]),
  lookup: lookupPromise,
  getDefaultResultOrder,
  setDefaultResultOrder,
  NODATA: 'ENODATA',
  NOTFOUND: 'ENOTFOUND',
};
