// A module with one level of imports below it.
import './queues-jobs.mjs';
console.log('importing module runs');
