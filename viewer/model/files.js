// Short names for source files.
/** @import { SourceFile } from './types' */
import { getOrCreate } from './search.js';

/**
 * Gives each file the shortest end of its path that no other file has.
 * @param {SourceFile[]} files
 */
export function giveTitles(files) {
  let alike = files;
  for (let parts = 1; alike.length > 0; parts++) {
    /** @type {Map<string, SourceFile[]>} */
    const groups = new Map();
    for (const file of alike) {
      file.title = file.name.split('/').slice(-parts).join('/') || file.name;
      getOrCreate(groups, file.title, () => []).push(file);
    }
    const clashes = [...groups.values()].filter((group) => group.length > 1).flat();
    alike = clashes.filter(({ title, name }) => title !== name);
  }
  return files;
}
