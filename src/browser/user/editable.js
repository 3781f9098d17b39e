'use strict';
// What keys do at the end of an element with `contenteditable`, in Chromium's markup. editing.c
// fires the events.
//
// A line with nothing on it would not be drawn, so it holds a line break as a placeholder. That
// goes when the line gets text.

const { computedValue } = require('../dom/style/computed');

const NO_BREAK_SPACE = '\u00a0';
/** Enter in one of these begins another of its kind. Anywhere else it begins a <div>. */
const REPEATED_BLOCKS = ['div', 'li', 'p'];

/** @param {any} node */
function lastLeafOf(node) {
  while (node.lastChild) node = node.lastChild;
  return node;
}

/**
 * A line break that follows text at the very end is not drawn, and the caret stands before it.
 * @param {any} host
 */
function leafBeforeCaret(host) {
  const leaf = lastLeafOf(host);
  const followsText = leaf.localName === 'br' && leaf.previousSibling?.nodeName === '#text';
  return followsText ? leaf.previousSibling : leaf;
}

/** @param {any} node */
function beginsLine({ previousSibling }) {
  return !previousSibling || previousSibling.localName === 'br';
}

/**
 * The innermost block that holds the caret, or else the host.
 * @param {any} host
 */
function lastBlockOf(host) {
  let node = lastLeafOf(host);
  const isBlock = () => node.localName && /block|list-item/.test(computedValue(node, 'display'));
  while (node !== host && !isBlock()) node = node.parentNode;
  return node;
}

/** @param {any} host */
function keepsSpaces(host) {
  return (
    host.contentEditable === 'plaintext-only' ||
    /^(pre|pre-wrap|break-spaces)$/.test(computedValue(host, 'white-space'))
  );
}

/**
 * Spaces in a row would be drawn as one, and those at the ends of a line not at all. So some of
 * them are written as no-break spaces.
 * @param {string} text at the end of a line
 * @param {boolean} isWholeLine
 */
function withVisibleSpaces(text, isWholeLine) {
  // Only the last run of spaces can have been changed by a key.
  return text.replace(/([ \u00a0]+)([^ \u00a0]?)$/u, (_, { length }, next, start) => {
    if (length === 1 && next && (start > 0 || !isWholeLine)) return ` ${next}`;
    const spaces = `${NO_BREAK_SPACE} `.repeat(length).slice(0, length);
    return next ? spaces + next : spaces.slice(0, -1) + NO_BREAK_SPACE;
  });
}

/**
 * @param {any} host
 * @param {any} leaf the text node at its end
 * @param {string} text
 */
function setText(host, leaf, text) {
  leaf.data = keepsSpaces(host) ? text : withVisibleSpaces(text, beginsLine(leaf));
}

/** @param {any} host */
const newBreak = (host) => host.ownerDocument.createElement('br');

/**
 * Puts a node at the caret, in the place of a placeholder if there is one.
 * @param {any} host
 * @param {any} node
 */
function insert(host, node) {
  const leaf = lastLeafOf(host);
  if (leaf === lastBlockOf(host)) leaf.append(node);
  else if (leaf.localName === 'br') leaf.replaceWith(node);
  else leaf.after(node);
}

/**
 * @param {any} host
 * @param {string} text
 */
function insertText(host, text) {
  let leaf = leafBeforeCaret(host);
  if (leaf.nodeName !== '#text') insert(host, (leaf = host.ownerDocument.createTextNode('')));
  let before = leaf.data;
  if (keepsSpaces(host) && before.endsWith('\n')) {
    // The placeholder is a <br> after it, or else that last line feed.
    if (leaf.nextSibling) leaf.nextSibling.remove();
    else before = before.slice(0, -1);
  }
  setText(host, leaf, before + text);
  return true;
}

/** @param {any} host */
function insertLineBreak(host) {
  if (keepsSpaces(host)) return insertText(host, '\n\n');
  insert(host, newBreak(host));
  lastLeafOf(host).after(newBreak(host));
  return true;
}

/** @param {any} host */
function insertParagraph(host) {
  /** @param {string} name */
  const emptyBlock = (name) => {
    const block = host.ownerDocument.createElement(name);
    block.append(newBreak(host));
    return block;
  };
  if (!host.firstChild) host.append(emptyBlock('div'));
  const block = lastBlockOf(host);
  if (block === host) host.append(emptyBlock('div'));
  else block.after(emptyBlock(REPEATED_BLOCKS.includes(block.localName) ? block.localName : 'div'));
  return true;
}

/**
 * @param {any} host
 * @param {RegExp} ending what goes from its text
 */
function removeEnding(host, ending) {
  const block = lastBlockOf(host);
  const leaf = leafBeforeCaret(host);
  if (leaf === block || (leaf === lastLeafOf(host) && leaf.localName === 'br')) {
    // The line is empty, and joins the one before it.
    const gone = leaf !== block && leaf.previousSibling ? leaf : block;
    if (gone === host || !gone.previousSibling) return false;
    gone.remove();
    return true;
  }
  const text = leaf.nodeName === '#text' ? leaf.data : '';
  const placeholder = keepsSpaces(host) && !leaf.nextSibling && text.endsWith('\n') ? '\n' : '';
  const rest = text.slice(0, text.length - placeholder.length).replace(ending, '') + placeholder;
  const isLineLeftEmpty = rest ? rest.endsWith('\n') : beginsLine(leaf);
  if (isLineLeftEmpty && !placeholder && !leaf.nextSibling) leaf.after(newBreak(host));
  if (rest) setText(host, leaf, rest);
  else leaf.remove();
  return true;
}

/**
 * By their `inputType`. Nothing follows the caret, so deleting forwards has no entry.
 * @type {Record<string, (host: any, text: string) => boolean>}
 */
const EDITS = {
  insertText,
  insertLineBreak,
  insertParagraph,
  deleteContentBackward: (host) => removeEnding(host, /[^]$/u),
  deleteWordBackward: (host) => removeEnding(host, /([\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]*)\s*$/u),
};

/** The hosts whose whole content is selected. */
const selected = new WeakSet();

/**
 * @param {any} host
 * @param {boolean} isSelected
 */
function setSelected(host, isSelected) {
  if (isSelected && host.firstChild) selected.add(host);
  else selected.delete(host);
}

/**
 * Tells whether the content has changed.
 * @param {any} host
 * @param {string} inputType
 * @param {string} text
 */
function apply(host, inputType, text) {
  if (selected.delete(host)) {
    host.replaceChildren(newBreak(host));
    if (inputType.startsWith('delete')) return true;
  }
  return EDITS[inputType]?.(host, text) ?? false;
}

module.exports = { apply, setSelected };
