// The parser of `_http_common` calls its numbered callbacks, as libraries that mock HTTP expect.
// @hosts node
// @order fixed
const { HTTPParser, methods } = require('_http_common');

function parse(type, pieces, answer = 0) {
  const parser = new HTTPParser();
  parser.initialize(type, {});
  parser[HTTPParser.kOnHeaders] = (trailers) => console.log('trailers', trailers);
  parser[HTTPParser.kOnHeadersComplete] = (major, minor, headers, method, ...rest) => {
    console.log('head', major, minor, headers, methods[method], ...rest);
    return answer;
  };
  parser[HTTPParser.kOnBody] = (body) => console.log('body', `${body}`);
  parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
  for (const piece of pieces) {
    const result = parser.execute(Buffer.from(piece));
    console.log(result.code ?? result);
  }
  console.log('finish', parser.finish()?.code);
  parser.remove();
  parser.free();
}

parse(HTTPParser.REQUEST, ['POST /a?b HTTP/1.1\r\nHost: x\r\nContent-', 'Length: 3\r\n\r\nab', 'c']);
parse(HTTPParser.RESPONSE, ['HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nSum: 1\r\n\r\n']);
parse(HTTPParser.RESPONSE, ['HTTP/1.0 404 Not Found\r\n\r\nto the end']);
parse(HTTPParser.RESPONSE, ['HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n'], 1);
parse(HTTPParser.REQUEST, ['GET / HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nrest']);
parse(HTTPParser.RESPONSE, ['HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nab']);
