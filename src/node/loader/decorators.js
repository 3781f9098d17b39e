'use strict';
// gyre's transform cannot do decorators. A file that has them goes through the project's own
// TypeScript compiler first, which takes some seconds to load.

const { DECORATORS, definesFields, withMap } = require('../../agent/typescript/transform');
const { parseMap } = require('../../engine/source_maps/source_map_binding');
const { dirname } = require('../modules/path');
const { isFile, nodeModulesPaths } = require('./loader_binding');

/** @import { Output } from '../../agent/typescript/sucrase' */
/** @import { CompilerOptions } from '../../agent/typescript/transform' */

/** @param {string} path */
function compilerFor(path) {
  const file = nodeModulesPaths(dirname(path))
    .map((folder) => `${folder}/typescript/lib/typescript.js`)
    .find(isFile);
  return file && require('./commonjs').Module._load(file);
}

/** @param {string} text */
function lineStartsOf(text) {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

/**
 * Gives a function from an offset into `code` to one into `text`.
 * @param {string} code
 * @param {string} text
 * @param {string} mapText
 */
function offsetsThrough(code, text, mapText) {
  const map = parseMap(JSON.parse(mapText));
  const [inCode, inText] = [lineStartsOf(code), lineStartsOf(text)];
  let line = 0;
  return (/** @type {number} */ offset) => {
    while (offset < inCode[line]) line--;
    while (offset >= inCode[line + 1]) line++;
    const { originalLine = 0, originalColumn = 0 } = map.find(line, offset - inCode[line]) ?? {};
    return inText[originalLine] + originalColumn;
  };
}

/**
 * The code that `convert` makes of a file, with its source map.
 * @param {string} path
 * @param {string} text
 * @param {CompilerOptions} options
 * @param {(text: string) => Output} convert
 */
function convertWithDecorators(path, text, options, convert) {
  let compiler;
  try {
    return withMap(convert(text), text);
  } catch (/** @type {any} */ error) {
    compiler = error.message.startsWith(DECORATORS) && compilerFor(path);
    if (!compiler) throw error;
  }
  const { outputText, sourceMapText } = compiler.transpileModule(text, {
    fileName: path,
    compilerOptions: {
      target: 'es2022',
      module: compiler.ModuleKind.Preserve ?? 'esnext',
      jsx: 'preserve',
      sourceMap: true,
      useDefineForClassFields: definesFields(options),
      experimentalDecorators: options.experimentalDecorators,
      emitDecoratorMetadata: options.emitDecoratorMetadata,
      verbatimModuleSyntax: options.verbatimModuleSyntax,
    },
  });
  const output = convert(outputText);
  const offsetOf = offsetsThrough(outputText, text, sourceMapText);
  for (const token of output.tokens) token.start = offsetOf(token.start);
  return withMap(output, text);
}

module.exports = { convertWithDecorators };
