// The workloads as an SVG dot plot: a row for each, a mark for each runtime, on logarithmic axes.

/**
 * @typedef {import('./measure.mjs').Figures} Figures
 * @typedef {{ name: string, results: Record<string, Figures | undefined> }} Row
 * @typedef {object} Panel
 * @property {string} title
 * @property {number} left
 * @property {number} width
 * @property {number[]} ticks
 * @property {(figures: Figures) => number} read
 */

const WIDTH = 880;
const TOP = 72;
const ROW_HEIGHT = 26;
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ['#d55e00', '#56b4e9', '#0072b2', '#cc79a7', '#009e73'];

/** @type {Panel[]} */
const PANELS = [
  {
    title: 'Wall time in ms (left is better)',
    left: 140,
    width: 420,
    ticks: [1, 10, 100, 1000, 10000],
    read: ({ seconds }) => seconds * 1000,
  },
  {
    title: 'Peak memory in MB',
    left: 610,
    width: 245,
    ticks: [1, 10, 100, 1000],
    read: ({ megabytes }) => megabytes,
  },
];

/**
 * @param {number} x
 * @param {number} y
 * @param {string | number} content
 */
function text(x, y, content, anchor = 'start') {
  return `<text x="${x}" y="${y + 4}" text-anchor="${anchor}">${content}</text>`;
}

/**
 * The first runtime's mark is solid, and the others are rings.
 * @param {number} x
 * @param {number} y
 * @param {number} runtime
 */
function mark(x, y, runtime) {
  const paint = `stroke="${COLOURS[runtime]}" fill="${runtime === 0 ? COLOURS[0] : 'none'}"`;
  return `<circle cx="${x}" cy="${y}" r="5" stroke-width="2" ${paint}/>`;
}

/** @param {number} row */
const middleOf = (row) => TOP + (row + 0.5) * ROW_HEIGHT;

/**
 * @param {Panel} panel
 * @param {string[]} runtimes
 * @param {Row[]} rows
 */
function drawPanel({ title, left, width, ticks, read }, runtimes, rows) {
  const place = (/** @type {number} */ value) =>
    Math.round(left + (width * Math.log(value)) / Math.log(Math.max(...ticks)));
  return [
    text(left, TOP - 28, title),
    ...ticks.flatMap((tick) => [
      `<path d="M${place(tick)} ${TOP}v${rows.length * ROW_HEIGHT}" stroke="#d0d7de"/>`,
      text(place(tick), TOP - 10, tick, 'middle'),
    ]),
    ...rows.flatMap(({ results }, row) =>
      runtimes.flatMap((name, runtime) => {
        const figures = results[name];
        return figures ? [mark(place(read(figures)), middleOf(row), runtime)] : [];
      }),
    ),
  ];
}

/**
 * @param {string[]} runtimes
 * @param {Row[]} rows
 */
export function chart(runtimes, rows) {
  const height = TOP + rows.length * ROW_HEIGHT + 8;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}"`,
    ' font-family="sans-serif" font-size="13" fill="#1f2328">',
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    ...runtimes.flatMap((name, runtime) => {
      const x = PANELS[0].left + 6 + 110 * runtime;
      return [mark(x, 16, runtime), text(x + 12, 16, name)];
    }),
    ...rows.flatMap(({ name }, row) => [
      `<path d="M0 ${middleOf(row)}H${WIDTH}" stroke="#f6f8fa" stroke-width="${ROW_HEIGHT - 4}"/>`,
      text(8, middleOf(row), name),
    ]),
    ...PANELS.flatMap((panel) => drawPanel(panel, runtimes, rows)),
    '</svg>\n',
  ].join('\n');
}
