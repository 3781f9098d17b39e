// The list of attributes follows the element, and an Attr keeps its value once it is removed.
// @hosts browser
// @order fixed
document.body.innerHTML = '<p id=a Title=b></p>';
const element = document.body.firstChild;
const { attributes } = element;
const title = attributes.title;
element.lang = 'en';
title.value = 'c';
console.log(attributes.length, [...attributes].map(({ name, value }) => `${name}=${value}`).join(), title === element.getAttributeNode('TITLE'));
while (attributes.length > 0) element.removeAttributeNode(attributes[0]);
console.log(element.outerHTML, title.value, title.ownerElement);
element.setAttributeNode(title);
console.log(element.outerHTML, CSS.escape('1a b.-'));
