console.log('awaits: began');
await null;
console.log('awaits: ended');
