// What a trace says that the program printed.
/** @import { Trace } from '../../viewer/model/types' */

/**
 * Each line of a stream, with the index of the event that printed it.
 * @param {Trace} trace
 * @param {'stdout' | 'stderr'} wanted
 */
export function printedLines({ events }, wanted) {
  return events.flatMap(({ type, stream, text = '' }, at) => {
    if (type !== 'output' || stream !== wanted) return [];
    const lines = text.replace(/\n$/, '').split('\n');
    return lines.map((line) => ({ line, at }));
  });
}

/**
 * The report of code that does not parse has a place, but no function.
 * @param {Trace} trace
 */
export function findSyntaxError(trace) {
  const lines = printedLines(trace, 'stderr').map(({ line }) => line);
  const report = /(SyntaxError: .*)\n +at \S+\/(?:main\.js|index\.html):(\d+):(\d+)$/m;
  const [, message, line, column] = report.exec(lines.join('\n')) ?? [];
  return message ? { message, line: Number(line), column: Number(column) } : undefined;
}
