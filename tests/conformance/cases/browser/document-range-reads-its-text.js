// A range reads the text between its ends, and parses markup whose scripts run.
// @hosts browser
// @order fixed
document.body.innerHTML = '<p>one <b>two</b> three</p><p>four</p>';
const [first, second] = document.body.children;
const range = document.createRange();
range.setStart(first.firstChild, 2);
range.setEnd(first, 2);
console.log(`"${range}"`, range.collapsed, range.commonAncestorContainer.localName);
range.setStart(second, 0);
console.log(`"${range}"`, range.collapsed, getSelection().rangeCount);
range.selectNode(second);
getSelection().addRange(range);
console.log(`"${range}"`, getSelection().anchorOffset, getSelection().isCollapsed);
second.append(range.createContextualFragment('<script>console.log("script")</script>'));
