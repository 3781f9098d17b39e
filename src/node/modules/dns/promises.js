'use strict';

const { missingFunctions } = require('../../../agent/errors');
const { getDefaultResultOrder, lookupPromise, setDefaultResultOrder } = require('../../net/lookup');

const RECORDS = '4 6 Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ');
const ERRORS = `ADDRGETNETWORKPARAMS BADFAMILY BADFLAGS BADHINTS BADNAME BADQUERY BADRESP BADSTR
  CANCELLED CONNREFUSED DESTRUCTION FILE FORMERR LOADIPHLPAPI NODATA NOMEM NONAME NOTFOUND NOTIMP
  NOTINITIALIZED REFUSED SERVFAIL TIMEOUT`;
const MISSING = ['Resolver', 'getServers', 'setServers', 'lookupService', 'resolve', 'reverse'];

module.exports = {
  ...missingFunctions('dns', [...MISSING, ...RECORDS.map((record) => `resolve${record}`)]),
  lookup: lookupPromise,
  getDefaultResultOrder,
  setDefaultResultOrder,
  ...Object.fromEntries(ERRORS.split(/\s+/).map((name) => [name, `E${name}`])),
  EOF: 'EOF',
};
