// readable-stream, on gyre's own modules in place of its shims.

export const builtins = {
  '../shims/process': 'node/modules/process',
  '../validators': 'agent/validate',
  '../../ours/errors': 'node/stream/errors',
  './ours/errors': 'node/stream/errors',
  '../../ours/util': 'node/stream/support',
  './ours/util': 'node/stream/support',
  'string_decoder/': 'node/modules/string_decoder',
};

// The package's main file would ask for the host's `stream`.
export const options = {
  alias: { 'readable-stream': './node_modules/readable-stream/lib/stream.js' },
};
