// Saving a table, or a chart as a picture that stands on its own, laid out as charts/figure.py does.

const SAVED = { width: 600, cell: 28, character: 5.7 }; // pixels

function wrapped(text, letters) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < letters) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

async function save(season, chart, kind) {
  const across = (chart.across ?? 0) * SAVED.cell;
  const width = Math.max(Math.min(SAVED.width - 140, 2 * across), across) || SAVED.width;
  const subtitle = [...wrapped(chart.note, Math.max(width, SAVED.width) / SAVED.character), [site.title, season.words.credit].filter(Boolean).join(" · ")];
  const subject = address().id && main.querySelector("h1").textContent; // the faction, scenario or player of this page
  const title = subject && !chart.title.includes(subject) ? dotted(subject, chart.title).join("") : chart.title;
  const view = await embed(h("div"), chart, { width, padding: 16, title: { text: title, subtitle } });
  const picture = kind === "SVG"
    ? new Blob([await view.toSVG()], { type: "image/svg+xml" })
    : await view.toCanvas(2).then((canvas) => new Promise((resolve) => canvas.toBlob(resolve)));
  view.finalize();
  const name = fold(title).replace(/[^\p{L}\d]+/gu, "-").replace(/^-|-$/g, "").slice(0, 120);
  download(picture, `${season.prefix}${name}.${kind.toLowerCase()}`);
}

function download(blob, name) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** From a folder, browsers do not simply save a linked file. So each table also comes as a script, compressed. */
function linkTable(season, anchor) {
  anchor.href = `${season.folder}/${encode(anchor.download)}`;
  if (location.protocol !== "file:") return;
  anchor.onclick = async (event) => {
    event.preventDefault();
    const packed = Uint8Array.from(atob(await load(`${season.folder}/csv/${anchor.dataset.table}-0.js`)), (each) => each.charCodeAt(0));
    download(await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).blob(), anchor.download);
  };
}
