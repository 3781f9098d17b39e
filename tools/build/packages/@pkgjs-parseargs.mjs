// The package has errors of its own, with Node's codes but other classes and words.
export const builtins = {
  './internal/errors': 'node/util/parse_args_checks',
  './internal/validators': 'node/util/parse_args_checks',
};
