// Collects the licences of the libraries that are built into gyre.
//   notices.mjs ENGINE_FOLDER OUTPUT
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const [engineFolder, output] = process.argv.slice(2);
const root = fileURLToPath(new URL('../..', import.meta.url));

/** Each with the files in which a system may keep its terms. */
const C_LIBRARIES = {
  'libuv (MIT)': ['doc/libuv1-dev/copyright', 'licenses/libuv/LICENSE'],
  'llhttp (MIT)': ['doc/node-llhttp/copyright', 'doc/libllhttp-dev/copyright'],
  'zlib (Zlib)': ['doc/zlib1g-dev/copyright', 'licenses/zlib/LICENSE'],
  "ICU's UTF macros (Unicode)": ['doc/libicu-dev/copyright', 'licenses/icu/LICENSE'],
  'Gumbo (Apache-2.0)': ['doc/libgumbo-dev/copyright', 'common-licenses/Apache-2.0'],
};

/** @param {string} path */
function read(path) {
  return readFileSync(path, 'utf8').trim();
}

/**
 * @param {string} title
 * @param {string[]} texts
 */
function notice(title, texts) {
  if (texts.length === 0) console.warn(`notices: this system has no licence text for ${title}`);
  return [`${title}\n${'='.repeat(title.length)}`, ...texts].join('\n\n');
}

function quickjsNotice() {
  return notice('QuickJS (quickjs-ng, MIT)', [read(join(engineFolder, 'LICENSE'))]);
}

function libraryNotices() {
  return Object.entries(C_LIBRARIES).map(([title, files]) =>
    notice(
      title,
      files
        .map((file) => join('/usr/share', file))
        .filter(existsSync)
        .map(read),
    ),
  );
}

/**
 * The optional packages are esbuild's binaries, which are not shipped. esbuild itself is listed, as
 * its helpers end up in the bundles. Of @scriptc/runtime only the engine is used.
 */
function packageNotices() {
  /** @type {Record<string, {version: string, license: string, dev?: true, optional?: true}>} */
  const packages = JSON.parse(read(join(root, 'package-lock.json'))).packages;
  return Object.entries(packages)
    .filter(([folder, { dev, optional }]) => folder && !dev && !optional)
    .filter(([folder]) => !folder.endsWith('@scriptc/runtime'))
    .map(([folder, { version, license }]) => {
      const files = readdirSync(join(root, folder)).filter((file) => /^(licen|notice)/i.test(file));
      const title = `${folder.split('node_modules/').at(-1)} ${version} (npm, ${license})`;
      return notice(
        title,
        files.map((file) => read(join(root, folder, file))),
      );
    });
}

const preface = 'gyre is built with the libraries below, and includes all or parts of them.';
const notices = [preface, quickjsNotice(), ...libraryNotices(), ...packageNotices()];
writeFileSync(output, `${notices.join('\n\n\n')}\n`);
