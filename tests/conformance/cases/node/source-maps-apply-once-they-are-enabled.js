// A stack uses the map of a file that was loaded while maps were enabled, and call sites never do.
// @hosts node
// @order fixed
const { findSourceMap, getSourceMapsSupport } = require('node:module');
const file = require.resolve('./support/mapped.cjs');
const short = (text) => String(text).replace(/(file:\/\/)?\/[^ (]*\/support\//g, '$1');

function show() {
  try {
    require(file).call();
  } catch (error) {
    console.log(short(error.stack).split('\n').slice(0, 3).join('\n'));
  }
  console.log(process.sourceMapsEnabled, { ...getSourceMapsSupport() }, typeof findSourceMap(file));
}

show();
process.setSourceMapsEnabled(true);
show();
delete require.cache[file];
show();

const map = findSourceMap(file);
console.log(short(map.payload.sources), map.lineLengths, map === findSourceMap(`file://${file}`));
Error.prepareStackTrace = (error, [site]) => `${site} ${site.getLineNumber()}`;
show();
