// It makes a TextDecoder as it loads, for source maps. gyre makes none, and runs it in a bare engine.
export const options = { define: { TextDecoder: 'Object' } };
