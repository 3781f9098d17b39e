// Fails the build if an object outside src/platform calls the system. A header can bring such a call
// in unseen, so this asks the objects for the names that they leave undefined.
//   symbols.mjs NM OBJECT...
import { execFileSync } from 'node:child_process';

/** @param {string[]} patterns */
const anyOf = (patterns) => new RegExp(`^(${patterns.join('|')})$`);

/** ISO C, less its signals, clocks and commands. */
const ISO_C = anyOf([
  'mem(chr|cmp|cpy|move|set)',
  'str(n?(cat|cmp|cpy)|r?chr|c?spn|coll|error|ftime|len|pbrk|str|to(d|f|ld|u?ll?|[iu]max))',
  'is(alnum|alpha|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)|to(lower|upper)',
  '(aligned_|c|m|re)alloc|free|abort|exit|_Exit|atexit|getenv|qsort|bsearch|l{0,2}abs|ato(f|i|ll?)',
  'v?(f|s|sn)?printf|v?sscanf|f?puts|f?(get|put)c|putchar|ungetc|fgets|perror|std(in|out|err)',
  'f(close|eof|error|flush|open|read|reopen|seek|tell|write)|clearerr|rewind|setvbuf',
  'remove|rename|setlocale|mbrtowc|wcrtomb|setjmp|longjmp',
  '(a?(sin|cos|tan)h?|atan2|cbrt|ceil|copysign|exp2?|fabs|floor|fm(ax|in|od)|frexp|hypot)[fl]?',
  '(ldexp|log(2|10)?|modf|nearbyint|nextafter|pow|l{0,2}(rint|round)|sqrt|trunc)[fl]?',
]);

/** Functions of the C library that only work on memory, and libraries that do no more. */
const PURE = anyOf([
  'v?asprintf|basename|bcmp|explicit_bzero|mem(mem|pcpy|rchr)|open_memstream|qsort_r|stpn?cpy',
  'str(n?casecmp|casestr|chrnul|n?dup|nlen|sep|tok_r)|reg(comp|exec|free)|wcwidth',
  '(gumbo_|kGumbo|llhttp_|inflate|deflate|crc32|adler32)\\w*',
]);

/** What the compiler and the C library's own macros call. */
const IMPLIED = anyOf([
  '_GLOBAL_OFFSET_TABLE_|__(errno_location|tls_get_addr|assert_fail)|__u?(div|mod|mul)\\w+[34]',
  '__(ctype|stack_chk|aarch64|atomic|asan|lsan|tsan|ubsan|sanitizer|sancov|gcov|start|stop)_\\w+',
]);

/**
 * Without the marks of a fortified or a newer variant.
 * @param {string} name
 */
function plainName(name) {
  return name.replace(/^__(\w+)_chk$|^__isoc\d+_(\w+)$|^_(setjmp)$/, '$1$2$3');
}

const [nm, ...objects] = process.argv.slice(2);
const listing = execFileSync(nm, ['-APg', ...objects], { encoding: 'utf8', maxBuffer: Infinity });
const symbols = [...listing.matchAll(/^(.+): (\S+) (\w)/gm)];
const own = new Set(symbols.filter(([, , , type]) => type !== 'U').map(([, , name]) => name));

for (const [, object, name] of symbols) {
  const source = /^.*\b(src\/.+\.c)\.o$/.exec(object)?.[1];
  if (!source || source.startsWith('src/platform/') || own.has(name)) continue;
  if (IMPLIED.test(name) || ISO_C.test(plainName(name)) || PURE.test(plainName(name))) continue;
  console.error(`${source}: only src/platform may use ${name}; see tools/build/symbols.mjs`);
  process.exitCode = 1;
}
