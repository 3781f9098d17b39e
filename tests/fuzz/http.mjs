// The pull parser around llhttp: messages read the same however they are cut into pieces.
// The first byte picks the kind of parser, and the size of the pieces.
const http = globalThis.requireBuiltin('web/http/parser_binding');
const HEAD_LIMIT = 256;

function read(parser, bytes, pieceSize) {
  let seen = '';
  for (let start = 0; start < bytes.length; start += pieceSize) {
    const piece = bytes.slice(start, start + pieceSize);
    for (let at = 0, event; (event = parser.next(piece, at)) !== http.NEEDS_INPUT;) {
      if (event === http.FAILED) return null;
      if (event === http.UPGRADE) return seen;
      at = parser.position;
      if (event === http.BODY) seen += `${piece.subarray(parser.bodyStart, parser.bodyEnd)},`;
      else seen += [parser.method, parser.statusCode, parser.keepAlive, parser.takeLines()];
    }
  }
  return seen + parser.finish();
}

globalThis.check = (bytes) => {
  const pick = bytes[0] ?? 0;
  const create = pick & 1 ? http.createResponseParser : http.createRequestParser;
  const [whole, inPieces] = [bytes.length, 1 + (pick >> 2)].map((pieceSize) =>
    read(create(HEAD_LIMIT, pick & 2), bytes.subarray(1), pieceSize),
  );
  if (whole !== inPieces) throw new Error(`whole: ${whole}\nin pieces: ${inPieces}`);
};
