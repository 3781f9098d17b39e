// Local dates follow process.env.TZ, through skipped and repeated times, and into the far past and future.
// @hosts node
// @order fixed
const { Worker } = require('worker_threads');
const show = (date) => console.log(date.toISOString(), date.getTimezoneOffset(), String(date));

process.env.TZ = 'Australia/Sydney';
show(new Date(2024, 9, 6));
show(new Date(2024, 9, 6, 2, 30));
show(new Date('2024-04-07T02:30'));
show(new Date('April 7, 2024, 3:00:00\u202fAM'));
const moved = new Date(2024, 9, 5, 12);
moved.setDate(6);
show(moved);
moved.setHours(1);
show(moved);
console.log(moved.setHours(NaN), moved.getTime());

const zones = ['America/New_York', 'Europe/Dublin', 'Australia/Lord_Howe', 'America/Mexico_City'];
for (const zone of [...zones, ':Asia/Tokyo', 'UTC']) {
  process.env.TZ = zone;
  for (const year of [1800, 2024, 2500]) for (const month of [0, 6]) show(new Date(year, month));
  console.log(new Date(Date.UTC(2024, 6)).toLocaleString('en-GB'), Intl.DateTimeFormat().resolvedOptions().timeZone);
}
process.env.TZ = 'Pacific/Apia';
console.log(new Date(2011, 11, 30, 12).toISOString());
process.env.TZ = 'UTC+3';
show(new Date(2024, 0));
console.log(new Date(0).toLocaleTimeString('en-GB'));

process.env.TZ = 'Asia/Tokyo';
new Worker("process.env.TZ = 'UTC'; console.log('worker', new Date(0).getHours())", { eval: true, env: {} });
