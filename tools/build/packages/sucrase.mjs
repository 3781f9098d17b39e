// Its ES modules become one scope, which loads and runs faster than its CommonJS files.
export const options = { alias: { sucrase: './node_modules/sucrase/dist/esm/index.js' } };
