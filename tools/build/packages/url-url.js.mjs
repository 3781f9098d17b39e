// The package parses queries with qs, which nests them. Node does not.
export const builtins = { qs: 'node/url/legacy_support' };
