// Importing a module that is loaded takes one ordinary task.
// @hosts browser
// @order timed
import('./support/module-plain.mjs').then(() => setTimeout(() => {
  setTimeout(() => console.log('timer before'));
  import('./support/module-plain.mjs').then(() => console.log('imported again'));
  setTimeout(() => console.log('timer after'));
  let chain = Promise.resolve();
  for (let job = 1; job <= 5; job++) chain = chain.then(() => console.log('job ' + job));
}, 50));
