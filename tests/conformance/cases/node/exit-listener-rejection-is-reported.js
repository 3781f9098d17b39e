// A promise that is rejected in an 'exit' listener is still reported.
// @hosts node node10
// @order fixed
process.on('unhandledRejection', (error) => console.log('unhandled ' + error.message));
process.on('exit', () => Promise.reject(new Error('at the exit')));
