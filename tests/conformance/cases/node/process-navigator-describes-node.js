// The global navigator.
// @hosts node
// @order fixed
const { userAgent, hardwareConcurrency, language, languages, platform } = navigator;
console.log(userAgent === `Node.js/${process.versions.node.split('.')[0]}`, hardwareConcurrency === require('os').availableParallelism());
console.log(languages[0] === language, platform.startsWith('Linux '), navigator instanceof Navigator);
try { new Navigator(); } catch (error) { console.log(error.code); }
