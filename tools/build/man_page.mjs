// Fills the man page with the commands and options that --help lists, so that they cannot differ.
//   man_page.mjs GYRE OUTPUT.gz
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const [gyre, output] = process.argv.slice(2);

/** @param {string[]} words */
function ask(...words) {
  return execFileSync(gyre, words, { encoding: 'utf8' }).trim();
}

/** @param {string} text */
function literal(text) {
  return `\\&${text.replaceAll('\\', '\\e').replaceAll('-', '\\-')}`;
}

/** @param {string} line a heading, an indented term with its description, or more of that */
function toRoff(line) {
  if (/^\S.*:$/.test(line)) return `.SH ${line.slice(0, -1).toUpperCase()}`;
  if (!/^ {2}\S/.test(line)) return literal(line.trim());
  const [term, description = ''] = line.trim().split(/ {2,}/);
  return `.TP\n\\fB${literal(term)}\\fR\n${literal(description)}`;
}

const commands = ask('--help').match(/(?<=^ {2})[a-z]+/gm) ?? [];
const paragraphs = new Set(commands.flatMap((command) => ask(command, '--help').split('\n\n')));
const lists = [...paragraphs].filter((paragraph) => /^.*:\n/.test(paragraph));
const sections = lists.flatMap((list) => list.split('\n')).map(toRoff);
const page = readFileSync(new URL('../../packaging/gyre.1.in', import.meta.url), 'utf8')
  .replace('@VERSION@', () => ask('--version'))
  .replace('@SECTIONS@', () => sections.join('\n'));
writeFileSync(output, gzipSync(page));
