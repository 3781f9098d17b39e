'use strict';
// What the file system says about a file.

const { fs: constants } = require('../constants_binding');

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const SYSTEM_FIELDS = ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'];
const TYPE = Symbol('type');

/** Each test, its bits in a mode, and its type in a folder's entry. */
const KINDS = {
  isDirectory: [constants.S_IFDIR, constants.UV_DIRENT_DIR],
  isFile: [constants.S_IFREG, constants.UV_DIRENT_FILE],
  isBlockDevice: [constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
  isCharacterDevice: [constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  isSymbolicLink: [constants.S_IFLNK, constants.UV_DIRENT_LINK],
  isFIFO: [constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  isSocket: [constants.S_IFSOCK, constants.UV_DIRENT_SOCKET],
};

class StatsBase {
  /** @param {any[]} fields */
  constructor(fields) {
    this.dev = fields[0];
    this.mode = fields[1];
    this.nlink = fields[2];
    this.uid = fields[3];
    this.gid = fields[4];
    this.rdev = fields[5];
    this.blksize = fields[6];
    this.ino = fields[7];
    this.size = fields[8];
    this.blocks = fields[9];
  }
}

class Stats extends StatsBase {
  /** @param {number[]} fields */
  constructor(...fields) {
    super(fields);
    this.atimeMs = fields[10];
    this.mtimeMs = fields[11];
    this.ctimeMs = fields[12];
    this.birthtimeMs = fields[13];
  }
}

class BigIntStats extends StatsBase {
  /** @param {bigint[]} fields */
  constructor(fields) {
    super(fields);
    const self = /** @type {any} */ (this);
    TIMES.forEach((time, i) => (self[`${time}Ms`] = fields[10 + i] / 1_000_000n));
    TIMES.forEach((time, i) => (self[`${time}Ns`] = fields[10 + i]));
  }
}

class StatFs {
  /** @param {(number | bigint)[]} fields */
  constructor(fields) {
    SYSTEM_FIELDS.forEach((name, i) => Reflect.set(this, name, fields[i]));
  }
}

class Dirent {
  /**
   * @param {any} name
   * @param {number} type
   * @param {any} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = type;
  }
}

for (const [test, [bits, type]] of Object.entries(KINDS)) {
  Reflect.set(
    StatsBase.prototype,
    test,
    /** @this {StatsBase} */ function () {
      return (Number(this.mode) & constants.S_IFMT) === bits;
    },
  );
  Reflect.set(
    Dirent.prototype,
    test,
    /** @this {any} */ function () {
      return this[TYPE] === type;
    },
  );
}

// A date is made when it is first read.
for (const time of TIMES) {
  Object.defineProperty(StatsBase.prototype, time, {
    enumerable: true,
    configurable: true,
    get() {
      this[time] = new Date(Math.round(Number(this[`${time}Ms`])));
      return this[time];
    },
    set(value) {
      const field = { value, enumerable: true, configurable: true, writable: true };
      Object.defineProperty(this, time, field);
    },
  });
}

/**
 * @param {any[]} fields as the binding gives them
 * @returns {any}
 */
function toStats(fields) {
  return typeof fields[0] === 'bigint' ? new BigIntStats(fields) : new Stats(...fields);
}

/**
 * @param {any} stats
 * @param {string} name
 * @param {string} parentPath
 */
function direntOf(stats, name, parentPath) {
  const kind = Object.values(KINDS).find(([bits]) => bits === (stats.mode & constants.S_IFMT));
  return new Dirent(name, kind?.[1] ?? constants.UV_DIRENT_UNKNOWN, parentPath);
}

module.exports = { Dirent, StatFs, Stats, direntOf, toStats };
