'use strict';
// From TypeScript and JSX to JavaScript. Nothing checks the types.

const { mapTransform, placeError } = require('../../engine/source_maps/source_map_binding');
const { liftExports } = require('./exports');
const { isTypeScript, mayHaveJsx } = require('./file_names');

/** @import { Output, Sucrase, Token } from './sucrase' */

const sucrase = /** @type {Sucrase} */ (/** @type {unknown} */ (require('sucrase')));

const DECORATORS =
  'Decorators and `accessor` fields need the package "typescript", of version 6 or earlier, and the node host';

/**
 * The `compilerOptions` of a tsconfig.json, as far as they change what runs.
 * @typedef {object} CompilerOptions
 * @property {boolean} [emitDecoratorMetadata]
 * @property {boolean} [experimentalDecorators]
 * @property {string} [jsx]
 * @property {string} [jsxFactory]
 * @property {string} [jsxFragmentFactory]
 * @property {string} [jsxImportSource]
 * @property {string} [module]
 * @property {boolean} [preserveValueImports]
 * @property {string} [target]
 * @property {boolean} [useDefineForClassFields]
 * @property {boolean} [verbatimModuleSyntax]
 */

/**
 * @typedef {object} Settings
 * @property {CompilerOptions} [compilerOptions]
 * @property {boolean} [commonJs] turns imports and exports into `require` and `exports`
 * @property {boolean} [isModule] the code will have no `require` for `import x = require()`
 * @property {boolean} [keepImportCalls] with `commonJs`, leaves `import()` as it is
 * @property {boolean} [hoistJest] runs `jest.mock()` before the imports
 * @property {(tokens: Token[]) => void} [editTokens]
 */

/**
 * A comment in the file overrides the options. If neither says how JSX is to run, it calls the
 * file's own `React`, or else imports React's runtime.
 * @param {string} text
 * @param {CompilerOptions} options
 */
function jsxOptions(text, { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource }) {
  /** @param {string} name */
  const pragma = (name) =>
    text.includes(name) ? RegExp(`(?://|\\*)\\s*${name}\\s+([^\\s*]+)`).exec(text)?.[1] : undefined;
  const [factory, source] = [pragma('@jsx'), pragma('@jsxImportSource')];
  const hasFactory = jsxFactory || /\b(import|as|const|let|var)\s+React\b/.test(text);
  const isAutomatic =
    jsx !== 'react' && (jsx?.startsWith('react-jsx') || jsxImportSource || !hasFactory);
  return {
    jsxRuntime:
      pragma('@jsxRuntime') ?? (source || (isAutomatic && !factory) ? 'automatic' : 'classic'),
    jsxPragma: factory ?? jsxFactory,
    jsxFragmentPragma: pragma('@jsxFrag') ?? jsxFragmentFactory,
    jsxImportSource: source ?? jsxImportSource,
    production: true,
  };
}

/** @param {CompilerOptions} options */
function definesFields({ useDefineForClassFields, target = 'esnext' }) {
  return useDefineForClassFields ?? !/^es([356]|201\d|202[01])$/i.test(target);
}

/**
 * The package would leave these, and the `accessor` fields that come with them, in the code.
 * @param {string} text
 * @param {Token[]} tokens
 */
function refuseDecorators(text, tokens) {
  const { at, hash, name } = sucrase.TokenType;
  const mayHaveAccessors = text.includes('accessor ');
  /** @param {number} index */
  const isAccessor = (index) =>
    text.startsWith('accessor ', tokens[index].start) &&
    [name, hash].includes(tokens[index + 1].type) &&
    !/^(as|of|from|satisfies)\b/.test(text.slice(tokens[index + 1].start, tokens[index + 1].end));
  const first = tokens.find(
    ({ type, isType }, index) =>
      !isType && (type === at || (mayHaveAccessors && type === name && isAccessor(index))),
  );
  if (first) throw Object.assign(new SyntaxError(DECORATORS), { pos: first.start });
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Error & { pos: number }} fault
 */
function syntaxError(name, text, { message, pos }) {
  const lines = text.slice(0, pos).split('\n');
  const [line, column] = [lines.length, lines[lines.length - 1].length + 1];
  const error = new SyntaxError(
    `${message.replace(/ \(\d+:\d+\)$/, '')} (${name}:${line}:${column})`,
  );
  return placeError(error, name, text, line, column);
}

/**
 * The code keeps each line of the text on its line.
 * @param {string} name a path or a URL, whose extension tells the language
 * @param {string} text
 * @param {Settings} settings
 */
function convert(name, text, { compilerOptions = {}, commonJs, ...settings }) {
  const [typescript, jsx] = [isTypeScript(name), mayHaveJsx(name)];
  const wanted = { typescript, jsx, imports: commonJs, jest: settings.hoistJest };
  try {
    return sucrase.transform(text, {
      transforms: Object.entries(wanted).flatMap(([key, isWanted]) => (isWanted ? key : [])),
      disableESTransforms: true,
      assignsFields: typescript && !definesFields(compilerOptions),
      keepUnusedImports:
        compilerOptions.verbatimModuleSyntax || compilerOptions.preserveValueImports,
      preserveDynamicImport: settings.keepImportCalls,
      injectCreateRequireForImportRequire: settings.isModule,
      ...(jsx && jsxOptions(text, compilerOptions)),
      editTokens(/** @type {Token[]} */ tokens) {
        refuseDecorators(text, tokens);
        if (commonJs) liftExports(sucrase, text, tokens);
        settings.editTokens?.(tokens);
      },
    });
  } catch (/** @type {any} */ error) {
    throw error.pos === undefined ? error : syntaxError(name, text, error);
  }
}

/**
 * The code, with the comment through which its places lead back to `text`.
 * @param {Output} output its tokens in the order of the code
 * @param {string} text
 */
function withMap({ code, tokens, mappings }, text) {
  const offsets = new Uint32Array(2 * tokens.length);
  let size = 0;
  for (let index = 0, last = 0; index < tokens.length; index++) {
    const offset = mappings[index] ?? -1;
    if (offset < last || tokens[index].isType) continue;
    offsets[size++] = last = offset;
    offsets[size++] = tokens[index].start;
  }
  return code + mapTransform(code, text, offsets.subarray(0, size));
}

module.exports = { DECORATORS, convert, definesFields, sucrase, withMap };
