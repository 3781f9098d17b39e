// On Node 10 an interval whose callback throws is not rearmed.
// @hosts node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
let round = 0;
const interval = setInterval(() => {
  if (++round === 3) clearInterval(interval);
  throw new Error('round ' + round);
}, 2);
