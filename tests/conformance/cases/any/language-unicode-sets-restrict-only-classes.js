// With the v flag, a dash, a slash and doubled signs are special only inside a class.
// @hosts node browser
// @order fixed
for (const pattern of ['a-b', 'a/b', 'a&&b', 'a::b', '[a-]', '[/]', '[a::]', 'a]', 'a}']) {
  try {
    console.log(pattern, new RegExp(pattern, 'v').test(pattern));
  } catch (error) {
    console.log(pattern, error.name);
  }
}
