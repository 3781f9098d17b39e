'use strict';
// Which declaration of a property wins for an element: its own, or one of the style sheets'.

const { heldBy, sheetsVersion } = require('../dom_binding');
const { onceEach } = require('../scripted');
const { find, inlineDeclarations, validDeclarations } = require('./declarations');
const { sheetsOf } = require('./sheets');
const { partsOf, split } = require('./syntax');
const { settersOf } = require('./values');

/**
 * A rule for one selector. Its declarations are read when they are first needed.
 * @typedef {object} Rule
 * @property {string} selector
 * @property {boolean} isLayered
 * @property {import('./syntax').Part[]} parts
 * @property {import('./declarations').Declarations} [declarations]
 * @property {boolean} [isUnsupported]
 */

/** @param {string} list */
const mediaMatches = (list) => !list || require('./media').mediaMatches(list);

/** @param {string} text @param {string[]} outer the selectors around it @param {boolean} isLayered @returns {Rule[]} */
function rulesIn(text, outer, isLayered) {
  const parts = partsOf(text);
  const own = outer.map((selector) => ({ selector, isLayered, parts }));
  const nested = parts.flatMap(({ head, block }) => {
    if (block === undefined) return [];
    const [, kind, condition] = /^@([\w-]+)(.*)/s.exec(head) ?? [];
    if (kind) {
      const applies =
        kind === 'media'
          ? mediaMatches(condition)
          : /^(layer|supports(?!\s*not))/.test(kind + condition);
      return applies ? rulesIn(block, outer, isLayered || kind === 'layer') : [];
    }
    const selectors = split(head, /,/).map((each) => {
      if (outer.length === 0) return each;
      return (each.includes('&') ? each : `& ${each}`).replaceAll('&', `:is(${outer.join()})`);
    });
    return rulesIn(block, selectors, isLayered);
  });
  return [...own, ...nested];
}

/** @type {(rule: { cssText: string }) => Rule[]} */
const rulesOf = onceEach((rule) => rulesIn(rule.cssText, [], false));

const indexOf = onceEach(() => ({
  version: 0,
  byName: /** @type {Map<string, Rule[]>} */ (new Map()),
}));

/** The rules of a document or a shadow root that may set a property. @param {Node} root @param {string} name */
function rulesFor(root, name) {
  const index = indexOf(root);
  if (index.version !== sheetsVersion()) index.byName.clear();
  let rules = index.byName.get(name);
  if (rules) return rules;
  const [word] = settersOf(name);
  rules = sheetsOf(root)
    .filter(
      (sheet) => !sheet.disabled && mediaMatches(sheet.ownerNode?.getAttribute('media') ?? ''),
    )
    .flatMap((sheet) => sheet.cssRules.filter((rule) => rule.cssText.includes(word)))
    .flatMap(rulesOf);
  index.byName.set(name, rules);
  index.version = sheetsVersion();
  return rules;
}

/** Ids count before classes, and those before tags. @param {string} selector */
function specificityOf(selector) {
  const plain = selector
    .replace(/\\.|"[^"]*"|'[^']*'/g, '')
    .replace(/\[[^\]]*\]/g, '.a')
    .replace(/(:nth[\w-]*)\([^)]*\)|:where\((?:[^()]|\([^()]*\))*\)|:(?:is|not|has)\b/g, '$1');
  /** @param {RegExp} pattern */
  const count = (pattern) => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.:]/g) * 1e3 + count(/(^|[\s>+~(,])[a-z]/gi);
}

/** @param {Rule} rule @param {Element} element @param {Node} root where the rule is */
function applies(rule, element, root) {
  const [ofHost, condition, rest] =
    /^:host(?![\w-])(?:\((.*?)\))?[\s>]*(.*)/s.exec(rule.selector) ?? [];
  if (rule.isUnsupported) return false;
  try {
    if (element === root.host) return Boolean(ofHost) && !rest && element.matches(condition ?? '*');
    if (!ofHost) return element.matches(rule.selector);
    return Boolean(rest) && root.host?.matches(condition ?? '*') && element.matches(rest);
  } catch {
    rule.isUnsupported = true; // a pseudo-element, for the most part
    return false;
  }
}

/** What comes first in the cascade, before specificity. */
const RANKS = { ofHost: 0, layered: 1e9, plain: 2e9, inline: 3e9, important: 4e9 };

/** `undefined` if nothing declares it. @param {Element} element @param {string} name */
function cascadedValue(element, name) {
  /** @type {string | undefined} */
  let winner;
  let highest = -1;
  /** @param {import('./syntax').Declaration} declaration @param {number} rank */
  function offer({ value, important }, rank) {
    if (important) rank += RANKS.important;
    if (rank >= highest) [winner, highest] = [value, rank];
  }

  const shadow = heldBy(element)?.host === element ? [heldBy(element)] : [];
  for (const root of sheetsVersion() ? [...shadow, element.getRootNode()] : []) {
    for (const rule of rulesFor(root, name)) {
      if (!applies(rule, element, root)) continue;
      const declaration = find((rule.declarations ??= validDeclarations(rule.parts)), name);
      const rank =
        root.host === element ? RANKS.ofHost : RANKS[rule.isLayered ? 'layered' : 'plain'];
      if (declaration) offer(declaration, rank + specificityOf(rule.selector));
    }
  }
  const inline = find(inlineDeclarations(element), name);
  if (inline) offer(inline, RANKS.inline);
  return winner;
}

module.exports = { cascadedValue };
