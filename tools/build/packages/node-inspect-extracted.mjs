// The package is one webpack bundle. Filling its module cache beforehand replaces some of its
// modules with those of src/agent/inspect/inspect_internals.js.
import { readFileSync } from 'node:fs';

const internals = 'agent/inspect/inspect_internals';

/** Each replacement, and a text that only the module that it replaces contains. */
const marks = {
  primordials: '.applyBind=',
  errors: 'isStackOverflowError:function',
  validators: 'kValidateObjectNone:',
  types: 'isArgumentsObject(',
  util: 'getOwnNonIndexProperties:function',
};

/** @param {string} bundle */
function withInternals(bundle) {
  const emptyCache = /const (\w+)=\{\};(?=return function \w+\(\w+\)\{const \w+=\1\[)/;
  const emptyPath = /seen:\[\]/;
  if (!emptyCache.test(bundle) || !emptyPath.test(bundle))
    throw new Error('node-inspect-extracted has changed its shape');
  const entries = Object.entries(marks).map(([name, mark]) => {
    const heads = bundle.split(mark)[0].match(/(?<=\},)\d+(?=\(\w(,\w)*\)\{)/g);
    if (!bundle.includes(mark) || !heads) throw new Error(`node-inspect-extracted: no ${name}`);
    return `${heads.at(-1)}: {exports: require('${internals}').${name}}`;
  });
  return bundle
    .replace(emptyCache, `const $1={${entries.join()}};`)
    .replace(emptyPath, `seen:new (require('${internals}').Path)`);
}

export const builtins = { [internals]: internals };

/** @type {import('esbuild').BuildOptions} */
export const options = {
  plugins: [
    {
      name: 'internals',
      setup(bundler) {
        bundler.onLoad({ filter: /dist[/]inspect\.js$/ }, ({ path }) => ({
          contents: withInternals(readFileSync(path, 'utf8')),
        }));
      },
    },
  ],
};
