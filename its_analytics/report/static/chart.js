// Drawing the Vega-Lite plots at the width that there is.

const GRID = { letter: 5.5, letters: 21, least: 17, most: 52 }; // pixels, but for the letters of the longest name
const tip = document.getElementById("tip");
const charts = new Set();

function showTip(event, lines) {
  tip.hidden = !lines;
  if (!lines) return;
  const known = Object.entries(lines).filter(([, text]) => !["null", "NaN", "undefined"].includes(String(text)));
  fill(tip, known.map(([name, text]) => h("div", h("span", name), h("b", String(text)))));
  const above = event.clientY - tip.offsetHeight - 18; // clear of the finger
  tip.style.left = `${Math.max(8, Math.min(event.clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${above > 8 ? above : event.clientY + 24}px`;
}

/** A plot fills its frame. A grid keeps its cells legible, and scrolls if it must. */
function size({ spec, rows, across, width }) {
  const labels = [...new Set(rows.map((row) => row.label))];
  const height = spec.height.step ? spec.height.step * labels.length : spec.height;
  if (!across) return { width, height };
  const names = 16 + GRID.letter * Math.min(GRID.letters, Math.max(...labels.map((label) => label.length)));
  const [least, most] = [GRID.least, GRID.most].map((cell) => names + Math.max(170, cell * across));
  return { width: Math.round(Math.max(least, Math.min(width, most))), height };
}

async function draw(chart) {
  const { frame, spec, rows } = chart;
  await load(site.vega);
  if (!charts.has(chart) || !frame.isConnected || chart.width === frame.clientWidth) return;
  chart.width = frame.clientWidth;
  const { width, height } = size(chart);
  const sized = { ...spec, width, height, padding: 2, autosize: { type: "fit-x", contains: "padding" } };
  const datasets = { ...spec.datasets, rows: structuredClone(rows) };
  const tooltip = (_, event, item, lines) => event?.pointerType !== "touch" && showTip(event, lines);
  const canvas = h("div");
  chart.view?.finalize();
  // Vega warns of every layer that is empty, which here is no fault.
  const options = { renderer: "svg", actions: false, defaultStyle: false, tooltip, logLevel: 1 };
  const { view } = await vegaEmbed(canvas, { ...sized, datasets }, options);
  chart.view = view.addEventListener("click", (event, item) => showTip(event, item?.tooltip));
  fill(frame, h("div.sheet", width > chart.width && pinnedNames(canvas, view), canvas));
  chart.hint.hidden = width <= chart.width;
  frame.classList.add("drawn");
}

/** A copy of a wide grid's row names, which stays in view while the cells scroll. */
function pinnedNames(canvas, view) {
  const svg = canvas.querySelector("svg").cloneNode(true);
  for (const part of svg.querySelectorAll(".role-mark, .role-legend")) part.remove();
  const width = view.origin()[0] + 1;
  return h("div.pinned", { "aria-hidden": "true", style: `width:${width}px;margin-right:${-width}px` }, svg);
}

/** Makes `element` a chart, with its figures beneath. What it held stays until the chart is drawn. */
function mountChart(season, element, widget) {
  const frame = h("div.chart", { role: "img", "aria-label": widget.title }, [...element.childNodes]);
  const hint = h("p.foot", { hidden: "" }, "Scroll sideways for more, and tap a cell for its figures.");
  fill(element, hint, frame, h("p.foot.credit", season.credit),
    widget.columns && folded("Show as a table", () => table(season, widget.rows, widget.columns)));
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
