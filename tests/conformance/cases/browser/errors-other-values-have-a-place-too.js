// What is not an Error is placed where it was thrown or reported, and none of its methods is called.
// @hosts browser
// @order fixed
onerror = (message, file, line) => console.log(message, file.split('/').pop(), line) ?? true;
reportError(7);
reportError({ toString: () => console.log('called') });
setTimeout(() => {
  throw 'text';
});
