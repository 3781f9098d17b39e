'use strict';
// The options that servers and requests share: how much of a head they read, and how strictly.

const { invalidArgValue } = require('../../agent/errors');
const { validateBoolean, validateInteger, validateOneOf } = require('../../agent/validate');
const nodeOptions = require('../process/options');

/** @typedef {Record<string, any>} Options */

const MAX_HEADER_SIZE = Number(nodeOptions.valuesOf('--max-http-header-size').at(-1)) || 16 * 1024;
const IS_INSECURE = nodeOptions.has('--insecure-http-parser');

/**
 * @param {Options} options
 * @param {string} name
 * @returns {boolean | undefined}
 */
function optionalBoolean(options, name) {
  if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  return options[name];
}

/**
 * @param {any} target a server or a request, which keeps them as its properties
 * @param {Options} options
 */
function takeParsingOptions(target, options) {
  const { maxHeaderSize, httpValidation } = options;
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  target.maxHeaderSize = maxHeaderSize;
  target.insecureHTTPParser = optionalBoolean(options, 'insecureHTTPParser');
  target.joinDuplicateHeaders = optionalBoolean(options, 'joinDuplicateHeaders');
  target.httpValidation = httpValidation;
  if (httpValidation === undefined) return;
  validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed', 'insecure']);
  if (target.insecureHTTPParser === undefined) return;
  const reason = 'cannot be combined with options.insecureHTTPParser';
  throw invalidArgValue('options.httpValidation', httpValidation, reason);
}

/**
 * @param {Options} settings a server or a request
 * @returns {'strict' | 'relaxed' | 'insecure'}
 */
function validationOf({ httpValidation, insecureHTTPParser = IS_INSECURE }) {
  return httpValidation ?? (insecureHTTPParser ? 'insecure' : 'strict');
}

module.exports = { MAX_HEADER_SIZE, optionalBoolean, takeParsingOptions, validationOf };
