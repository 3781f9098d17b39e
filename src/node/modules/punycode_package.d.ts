declare module 'punycode/punycode.js';
