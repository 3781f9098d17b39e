// A member can be taken from its prototype, or wrapped there, before it has ever been used.
// @hosts browser
// @order fixed
const element = Object.assign(document.createElement('a'), { title: 'x' });
const { value: toggle } = Object.getOwnPropertyDescriptor(Element.prototype, 'toggleAttribute');
toggle.call(element, 'title');
console.log(toggle.name, toggle === element.toggleAttribute, element.outerHTML);
const { get } = Object.getOwnPropertyDescriptor(Element.prototype, 'classList');
Object.defineProperty(Element.prototype, 'classList', {
  get() {
    console.log('wrapper');
    return get.call(this);
  },
});
element.classList.add('a');
console.log(element.classList.length);
