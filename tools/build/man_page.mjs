// Fills the man page with the commands and options of `gyre --help`, so that the two cannot differ.
//   man_page.mjs GYRE OUTPUT.gz
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const [gyre, output] = process.argv.slice(2);

/** @param {string} option */
function ask(option) {
  return execFileSync(gyre, [option], { encoding: 'utf8' }).trim();
}

/** @param {string} text */
function literal(text) {
  return `\\&${text.replaceAll('\\', '\\e').replaceAll('-', '\\-')}`;
}

/** @param {string} line a heading, an indented term with its description, or more of that */
function toRoff(line) {
  if (/^\w+:$/.test(line) && line !== 'Commands:') return `.SS Options of ${line.slice(0, -1)}`;
  if (/^\S.*:$/.test(line)) return `.SH ${line.slice(0, -1).toUpperCase()}`;
  if (!/^ {2}\S/.test(line)) return literal(line.trim());
  const [term, description = ''] = line.trim().split(/ {2,}/);
  return `.TP\n\\fB${literal(term)}\\fR\n${literal(description)}`;
}

const help = ask('--help');
const sections = help.slice(help.indexOf('Commands:')).split('\n').filter(Boolean).map(toRoff);
const page = readFileSync(new URL('../../packaging/gyre.1.in', import.meta.url), 'utf8')
  .replace('@VERSION@', () => ask('--version'))
  .replace('@SECTIONS@', () => sections.join('\n'));
writeFileSync(output, gzipSync(page));
