'use strict';
// Node's checks and errors, in the shape that the package behind util.parseArgs() asks for.

const { codedError, invalidArgType, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');

/** @typedef {(value: any, name: string) => void} Check */

/** @type {(check: Check) => Check} */
const arrayOf = (check) => (values, name) => {
  validate.validateArray(values, name);
  for (const [index, value] of values.entries()) check(value, `${name}[${index}]`);
};

/**
 * @param {string} code
 * @param {(text: string, allowsPositionals: boolean) => string} describe
 */
function errorClass(code, describe) {
  /** @type {(text: string, allowsPositionals: boolean) => Error} */
  return function (text, allowsPositionals) {
    return codedError(TypeError, code, describe(text, allowsPositionals));
  };
}

/** @param {string} option */
const hintFor = (option) =>
  ". To specify a positional argument starting with a '-', place it at the end of the command " +
  `after '--', as in '-- ${JSON.stringify(option)}`;

module.exports = {
  ...validate,
  validateBooleanArray: arrayOf(validate.validateBoolean),
  validateStringArray: arrayOf(validate.validateString),
  /** @type {(value: string, name: string, allowed: string[]) => void} */
  validateUnion(value, name, allowed) {
    if (!allowed.includes(value)) throw invalidArgType(name, `('${allowed.join('|')}')`, value);
  },
  codes: {
    ERR_INVALID_ARG_VALUE: invalidArgValue,
    ERR_PARSE_ARGS_INVALID_OPTION_VALUE: errorClass('ERR_PARSE_ARGS_INVALID_OPTION_VALUE', String),
    ERR_PARSE_ARGS_UNKNOWN_OPTION: errorClass(
      'ERR_PARSE_ARGS_UNKNOWN_OPTION',
      (option, hints) => `Unknown option '${option}'${hints ? hintFor(option) : ''}`,
    ),
    ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL: errorClass(
      'ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL',
      (text) => `Unexpected argument '${text}'. This command does not take positional arguments`,
    ),
  },
};
