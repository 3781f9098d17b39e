// The lines of an environment file: comments, quotes, `export`, and values over several lines.
// @hosts node
// @order fixed
const { parseEnv } = require('util');
const text = '# A=0\r\nA=1 # note\r\n  export B = two words  \nC="x\\ny#z" rest\nD=\'one\ntwo=2\'\nE=\nF=`"`\nA=a=b\n';
console.log(Object.entries(parseEnv(text)).sort());
try { process.loadEnvFile('no-such-file'); } catch (error) { console.log(error.code); }
