// A computed style takes the winning declaration, or else an inherited or a default value.
// @hosts browser
// @order fixed
document.head.innerHTML = `<style>
  /* a comment } */ p { display: flex; color: red } #a.b { display: grid } .b { display: none; margin: 1px 2px }
  .forced { display: none !important } p::before { display: table }
  @media (max-width: 300px) { i { display: none } } @media screen and (min-width: 20em) { u { display: block } }
  @layer base { #layered { display: table } } em { display: block }
  :root { --tone: #0f08 } .tinted { background: var(--tone); transition: opacity .2s, color 50ms linear 1s; & > b { visibility: hidden } }
</style>`;
document.body.innerHTML = `<p id=a class=b><span></span></p><div class=forced style="display: block"></div><i></i><u></u><em id=layered></em>
  <div class=tinted><b><s></s></b></div><li hidden></li><button></button><input type=hidden><dialog></dialog>`;
const show = (selector, ...names) => console.log(selector, names.map((name) => getComputedStyle(document.querySelector(selector))[name]).join('|'));
show('p', 'display', 'marginLeft', 'position', 'opacity', 'transitionDuration', 'animationName');
show('span', 'display', 'color', 'backgroundColor');
for (const selector of ['.forced', 'i', 'u', 'em', 'li', 'button', 'input', 'dialog']) show(selector, 'display');
show('.tinted', 'transitionProperty', 'transitionDuration', 'transitionDelay', 'backgroundColor');
show('s', 'visibility', 'fontWeight');
document.styleSheets[0].insertRule('i { display: contents }');
show('i', 'display');
document.head.firstChild.remove();
show('.forced', 'display');
console.log(JSON.stringify(getComputedStyle(document.createElement('p')).display), matchMedia('(min-width: 600px)').matches, matchMedia('print').matches);

const { style } = document.createElement('p');
style.cssText = 'COLOR:#F00;width:0;background-image:url("a;b");--x: 1 ;opacity:.50';
style.height = '10';
style.setProperty('top', '1px', 'important');
console.log(style.cssText, style.length, style[1], style.getPropertyPriority('top'), 'zIndex' in style);
