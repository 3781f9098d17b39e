import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    // Built-in modules require what they use: a script may have replaced any global of the host.
    files: ['src/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: globals.commonjs },
  },
  { files: ['{viewer,playground}/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  // These hand functions to a page in Chromium.
  { files: ['tests/**/*.mjs', 'tools/*.mjs'], languageOptions: { globals: globals.browser } },
];
