'use strict';
// The option `timeZone`.

const binding = require('./date_binding');
const { getZone, zoneId } = require('./zone_binding');

/**
 * @typedef {object} Zone
 * @property {string | undefined} name what a program is told
 * @property {string} id what ICU calls it
 * @property {string} rules what the system calls it
 */

/** Every name, by its lower case. @type {Map<string, string> | undefined} */
let spellings;

/** @param {string} name */
function findZone(name) {
  const id = name && binding.canonicalZone(name);
  if (id) return id;
  spellings ??= new Map(binding.zones('', false).map((zone) => [zone.toLowerCase(), zone]));
  const spelling = spellings.get(name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
  return spelling && binding.canonicalZone(spelling);
}

/** @param {string | undefined} id */
const shownName = (id) => (id === 'Etc/UTC' || id === 'Etc/GMT' ? 'UTC' : id);

/**
 * @param {string | undefined} option
 * @returns {Zone}
 */
function resolveZone(option) {
  if (option === undefined) {
    const id = zoneId();
    return { name: shownName(id), id: id ?? 'GMT+00:00', rules: getZone() };
  }
  const offset = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(option);
  if (offset) {
    const name = `${offset[1]}${offset[2]}:${offset[3] ?? '00'}`.replace('-00:00', '+00:00');
    return { name, id: `GMT${name}`, rules: '' };
  }
  const id = findZone(option);
  if (!id || id === 'Etc/Unknown' || id === 'Factory') {
    throw new RangeError(`Invalid time zone specified: ${option}`);
  }
  const name = shownName(id);
  return { name, id: name ?? id, rules: id };
}

module.exports = { resolveZone };
