// Drawing the Vega-Lite plots at the width that there is.

const GRID = { letter: 5.5, letters: 21, least: 21, most: 52 }; // pixels, but for the letters of a name that is cut
const REACH = 50; // pixels, from the pointer to a point
const tip = document.getElementById("tip");
const charts = new Set();

function showTip(event, lines) {
  tip.hidden = !lines;
  if (!lines) return;
  const known = Object.entries(lines).filter(([, text]) => !["null", "undefined", "–"].includes(String(text)));
  fill(tip, known.map(([name, text]) => h("div", h("span", name), h("b", String(text)))));
  const above = event.clientY - tip.offsetHeight - 18; // clear of the finger
  tip.style.left = `${Math.max(8, Math.min(event.clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${above > 8 ? above : event.clientY + 24}px`;
}

/** Shows the tooltip of the nearest point, as a finger covers several; or of the row or cell under the pointer. */
function tell(event) {
  if (event.type === "pointermove" && event.pointerType === "touch") return;
  const distance = (point) => {
    const box = point.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY);
  };
  const points = [...event.currentTarget.querySelectorAll(".mark-symbol.role-mark path")].filter((point) => point.__data__.tooltip);
  const [nearest] = points.map((point) => [distance(point), point]).filter(([far]) => far < REACH).sort(([a], [b]) => a - b);
  showTip(event, (nearest?.[1] ?? event.target).__data__?.tooltip);
}

/** A plot fills its frame. A grid keeps its cells legible: it cuts long names if it must, and then scrolls. */
function size({ spec, rows, across, width }) {
  const labels = [...new Set(rows.map((row) => row.label))];
  const height = spec.height.step ? spec.height.step * labels.length : spec.height;
  if (!across) return { width, height };
  const longest = Math.max(...labels.map((label) => label.length));
  const needed = (letters, cell) => 16 + GRID.letter * letters + Math.max(170, cell * across);
  const cramped = width < 700 && needed(longest, GRID.least) > width;
  const letters = Math.min(longest, cramped ? GRID.letters : 46);
  const fitted = Math.max(needed(letters, GRID.least), Math.min(width, needed(letters, GRID.most)));
  return { width: Math.round(fitted), height, params: [{ name: "cramped", value: cramped }] };
}

/** Draws a chart into `canvas`, with `layout` over its own spec, and gives Vega's view. */
async function embed(canvas, { spec, rows, columns }, layout) {
  await load(site.vega);
  const numbers = columns.filter((column) => column.format);
  const texts = (row) => Object.fromEntries(numbers.map((column) => [`${column.field}_text`, format(row[column.field], column.format)]));
  const datasets = { ...spec.datasets, rows: rows.map((row) => ({ ...row, ...texts(row) })) };
  const legend = { ...words.theme.legend, layout: { top: { direction: "vertical", margin: 2 } } }; // two would not fit side by side
  const whole = { ...spec, ...layout, datasets, config: { ...words.theme, legend, aria: false } }; // a screen reader has the table
  // Vega warns of every layer that is empty, which here is no fault.
  return (await vegaEmbed(canvas, whole, { renderer: "svg", actions: false, defaultStyle: false, logLevel: 1, tooltip: () => {} })).view;
}

async function draw(chart) {
  const { frame } = chart;
  await load(site.vega);
  if (!charts.has(chart) || !frame.isConnected || chart.width === frame.clientWidth) return;
  chart.width = frame.clientWidth;
  const layout = { ...size(chart), padding: 2, autosize: { type: "fit-x", contains: "padding" } };
  const canvas = h("div", { onclick: tell, onpointermove: tell, onpointerleave: (event) => event.pointerType === "touch" || showTip() });
  chart.view?.finalize();
  const view = (chart.view = await embed(canvas, chart, layout));
  canvas.removeAttribute("aria-label");
  const scrolls = layout.width > chart.width;
  const sheet = h("div.sheet", { tabindex: scrolls && "0", role: "img", "aria-label": chart.title }, h("div", scrolls && pinnedNames(canvas, view), canvas));
  fill(frame, sheet);
  if (chart.across) frame.prepend(pinnedHeads(canvas, view, sheet));
  chart.hint.hidden = !scrolls;
  frame.classList.add("drawn");
}

function axesOf(canvas) {
  const svg = canvas.querySelector("svg").cloneNode(true);
  for (const part of svg.querySelectorAll(".role-mark, .role-legend")) part.remove();
  return svg;
}

/** A copy of a wide grid's row names, which stays in view while the cells scroll sideways. */
function pinnedNames(canvas, view) {
  const width = view.origin()[0] + 1;
  return h("div.pinned", { style: `width:${width}px;margin-right:${-width}px` }, axesOf(canvas));
}

/** A copy of a grid's column names, which stays in view while the page scrolls. */
function pinnedHeads(canvas, view, sheet) {
  const [left, bottom] = view.origin();
  const legend = canvas.querySelector(".role-legend")?.getBoundingClientRect();
  const top = legend ? Math.ceil(legend.bottom - canvas.getBoundingClientRect().top) + 2 : 0;
  const svg = axesOf(canvas);
  svg.style.marginTop = `${-top}px`;
  sheet.onscroll = () => (svg.style.marginLeft = `${-sheet.scrollLeft}px`);
  const style = `height:${bottom - top}px;margin:${top}px 0 ${-bottom}px;--names:${left}px`;
  return h("div.heads", { "aria-hidden": "true", style }, svg);
}

/** A chart's table may be wider than its card, so the verdict comes right after the columns that name the row. */
function verdictFirst(columns) {
  const others = columns.filter((column) => column.field !== "verdict");
  const verdict = columns.filter((column) => column.field === "verdict").map((column) => ({ ...column, wraps: true }));
  const names = Math.max(1, others.findIndex((column) => column.format));
  return [...others.slice(0, names), ...verdict, ...others.slice(names)];
}

/** Makes `element` a chart, with its figures beneath. What it held stays until the chart is drawn. */
function mountChart(season, key, element, widget, { withTable = true } = {}) {
  const frame = h("div.chart", [...element.childNodes]);
  const hint = h("p.foot", { hidden: "" }, _("Scroll sideways for more, and tap a cell for its figures."));
  const button = (kind) => h("button", { onclick: () => save(season, widget, kind), "aria-label": _("Save as {kind}", { kind }) }, `↓ ${kind}`);
  fill(element, hint, frame, h("p.foot.credit", h("span", season.words.credit), button("PNG"), button("SVG")),
    withTable && folded(`${key} open`, _("Show as a table"), () => table(season, key, widget.rows, verdictFirst(widget.columns))));
  charts.add({ ...widget, frame, hint });
  return element;
}

/** One at a time, so that the page can be read and scrolled meanwhile. */
async function drawCharts() {
  for (const chart of [...charts]) {
    try {
      await draw(chart);
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      fill(chart.frame, outOfDate());
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}

function dropCharts() {
  for (const chart of charts) chart.view?.finalize();
  charts.clear();
  showTip();
}

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(drawCharts, 150);
});
addEventListener("scroll", () => showTip(), { capture: true, passive: true });
addEventListener("click", () => showTip(), true);
