// The heads that Node's host writes: the parser reads back each header that passed the checks, and
// no header hides another. The first byte describes the message. Each later line is `name:value`.
import assert from 'node:assert';

const { requireBuiltin } = globalThis;
const { fixHead } = requireBuiltin('node/http/head_binding');
const { fitsName, fitsValue, mergeHeaders } = requireBuiltin('node/http/headers_binding');
const http = requireBuiltin('web/http/parser_binding');

const FLAGS = ['_hasBody', 'sendDate', 'shouldKeepAlive', 'useChunkedEncodingByDefault', 'agent'];
const ADDED = /^(Date|Connection|Keep-Alive|Content-Length|Transfer-Encoding)$/;
/** The parser has rules of its own for these, and may refuse a head that has one. */
const FRAMING = /^(content-length|transfer-encoding)$/i;
const HEAD_LIMIT = 1 << 16;

const trimmed = (text) => text.replace(/^[ \t]+|[ \t]+$/g, '');

function headOf(pick, entries) {
  const message = { statusCode: 200, _contentLength: pick & 32 ? 7 : null };
  message._keepAliveTimeout = pick & 64 ? 5000 : 0;
  FLAGS.forEach((flag, bit) => (message[flag] = Boolean(pick & (1 << bit))));
  try {
    fixHead(message, 'HTTP/1.1 200 OK\r\n', entries);
  } catch (error) {
    assert.strictEqual(error.code, 'ERR_HTTP_TRAILER_INVALID');
  }
  return message._header;
}

globalThis.check = (bytes, text) => {
  const entries = Array.from(
    text.slice(1).matchAll(/^([^:\n]+):([^\n]*)/gm),
    ([, ...pair]) => pair,
  );
  const fitting = entries.filter(([name, value]) => fitsName(name) && fitsValue(value));
  const head = headOf(bytes[0], fitting);
  if (head === undefined) return;

  const parser = http.createResponseParser(HEAD_LIMIT, false);
  if (parser.next(Buffer.from(head, 'latin1'), 0) !== http.HEAD) {
    return assert.ok(fitting.some(([name]) => FRAMING.test(name)));
  }
  assert.strictEqual(parser.position, head.length);
  const message = {};
  parser.takeHead(message, 0);
  const { rawHeaders } = message;
  const given = fitting.flat().map(trimmed);
  assert.strictEqual(rawHeaders.slice(0, given.length).join('\n'), given.join('\n'));
  for (let at = given.length; at < rawHeaders.length; at += 2) assert.match(rawHeaders[at], ADDED);

  const merged = mergeHeaders(rawHeaders, Boolean(bytes[0] & 128));
  assert.strictEqual(Object.getPrototypeOf(merged), Object.prototype);
  for (const [name] of fitting) assert.ok(name.toLowerCase() in merged);
};
