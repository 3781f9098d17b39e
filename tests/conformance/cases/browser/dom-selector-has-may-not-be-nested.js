// :has() may follow another, but not stand within one.
// @hosts browser
// @order fixed
document.body.innerHTML = '<div><p><b></b></p></div>';
for (const selector of ['div:has(p):has(b)', 'div:has(p:has(b))', 'div:has(:not(:has(b)))']) {
  try {
    console.log(selector, document.querySelectorAll(selector).length);
  } catch (error) {
    console.log(selector, error.name);
  }
}
