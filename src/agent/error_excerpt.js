'use strict';
// The line of the program that threw a value.

const { siteOf } = require('../engine/errors/errors_binding');
const { sourceAt } = require('../engine/modules/source_binding');
const { originalAt } = require('../engine/source_maps/source_map_binding');

/** Of a longer line, only the part around the column is shown. */
const EXCERPT_WIDTH = 240;
const LINE_END = /\r\n?|[\n\u2028\u2029]/;

/**
 * The text of a line that was compiled, and the index in it of a column.
 * @param {{ file: string, line: number, column: number }} place
 */
function lineAt({ file, line, column }) {
  const source = sourceAt(file, line);
  if (!source) return undefined;
  const above = line - source.lineOffset - 1;
  const text = source.text.split(LINE_END, above + 1)[above];
  if (text === undefined) return undefined;
  return { text, index: column - 1 - (above === 0 ? source.columnOffset : 0) };
}

/**
 * Where the value was thrown. An unclosed bracket fails at the end of the text, which may be an
 * empty line, so that place is moved to just after the last character.
 * @param {unknown} thrown
 */
function shownSite(thrown) {
  const site = siteOf(thrown);
  const source = site && sourceAt(site.file, site.line);
  if (!site || !source) return undefined;
  const lines = source.text.trimEnd().split(LINE_END);
  const line = source.lineOffset + lines.length;
  return site.line <= line ? site : { ...site, line, column: lines[lines.length - 1].length + 1 };
}

/**
 * The site and its line in the text that a person wrote, if a source map leads there.
 * @param {import('../engine/errors/errors_binding').Site} site
 */
function writtenLineAt(site) {
  const original = originalAt(site.file, site.line, site.column);
  const text = original?.text
    ? original.text.split(LINE_END, original.line)[original.line - 1]
    : '';
  if (!original || !text) return { site, line: lineAt(site) };
  return { site: { ...site, ...original }, line: { text, index: original.column - 1 } };
}

/**
 * The file and line, the line's text, and carets under the column; '' if they are not known.
 * @param {unknown} thrown
 */
function excerpt(thrown) {
  const compiled = shownSite(thrown);
  if (!compiled) return '';
  const { site, line } = writtenLineAt(compiled);
  if (!line) return '';
  const start = line.text.length > EXCERPT_WIDTH ? Math.max(0, line.index - EXCERPT_WIDTH / 2) : 0;
  const shown = line.text.slice(start, start + EXCERPT_WIDTH);
  const indent = shown.slice(0, line.index - start).replace(/[^\t]/gu, ' ');
  const carets = '^'.repeat(Math.max(1, Math.min(site.size, shown.length - indent.length)));
  return `${site.file}:${site.line}\n${shown}\n${indent}${carets}\n`;
}

module.exports = { excerpt, lineAt };
