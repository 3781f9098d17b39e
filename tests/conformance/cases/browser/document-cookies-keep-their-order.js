// Cookies are listed by age, and a new value makes a new cookie. A script cannot set one that is HttpOnly.
// @hosts browser
// @order fixed
for (const line of [
  'a=1', ' b = two words ; Secure; SameSite=Lax', 'c=ü=;Max-Age=100', 'a=1', 'b=2', 'nameless', 'd=4; HttpOnly',
  'e=5; path=/elsewhere', 'f=6; domain=example.com', 'a=; Max-Age=0', 'c=; expires=Thu, 01-Jan-1970 00:00:01 GMT',
  'g=7; expires=Fri, 31 Dec 9999 23:59:59 GMT', 'h=8; max-age=soon', `i=${'x'.repeat(5000)}`, '=', 'b',
]) {
  document.cookie = line;
  console.log(document.cookie);
}
