// Sortable tables that show their rows a batch at a time, and parts that fold. A `key` names each within its page.

const BATCH = 50;

function sorted(rows, { field }, down) {
  const compare = rows.some((row) => typeof row[field] === "number") ? (a, b) => a - b : collator.compare;
  return [...rows].sort(({ [field]: a }, { [field]: b }) =>
    a == null || b == null ? (a == null) - (b == null) : compare(a, b) * (down ? -1 : 1));
}

/**
 * A column has a `title` and the `field` that sorts it. It may have a number `format`, a kind of page to `link` to,
 * a `cell` function, and `classes`: "n" for numbers, "main" for the one that takes the room, "roomy" to leave out on phones.
 * A row that `isChosen` is marked, and shown from the start.
 */
function table(season, key, rows, columns, batch = BATCH) {
  const chosen = rows.findIndex((row) => row.isChosen);
  const state = stateOf(key, { batches: 1 + Math.floor((chosen + 5) / batch), by: null, down: false });
  const body = h("tbody");
  const more = h("button.more", { onclick: showMore });
  const classes = (column) => column.classes ?? (column.format ? "n" : column.wraps ? "wraps" : "");
  const heads = columns.map((column, i) => h(`th.${classes(column)}`, { scope: "col" },
    column.field ? h("button", { onclick: () => sort(i) }, column.title) : column.title));

  function cell(row, column) {
    const value = row[column.field];
    const content = column.cell ? column.cell(row) : column.link ? link(season, column.link, value) : format(value, column.format);
    return h(`td.${classes(column)}`, content);
  }

  function show() {
    const ordered = columns[state.by] ? sorted(rows, columns[state.by], state.down) : rows;
    const shown = ordered.slice(0, state.batches * batch);
    fill(body, shown.map((row) => h("tr", { "aria-current": row.isChosen && "true" }, columns.map((column) => cell(row, column)))));
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[state.by]?.setAttribute("aria-sort", state.down ? "descending" : "ascending");
    more.hidden = shown.length === rows.length;
    more.textContent = _("Show more ({n:,} left)", { n: rows.length - shown.length });
  }

  function showMore() {
    const before = body.rows.length;
    state.batches += 4;
    show();
    const first = body.rows[before];
    if (!first.querySelector("a")) first.tabIndex = -1;
    (first.querySelector("a") ?? first).focus({ preventScroll: true });
  }

  function sort(i) {
    const numeric = rows.some((row) => typeof row[columns[i].field] === "number");
    Object.assign(state, { by: i, down: state.by === i ? !state.down : numeric && !columns[i].ascending });
    show();
  }

  show();
  const plain = !columns.some((column) => column.classes);
  return h("div", h("div.scroll", h(plain ? "table.figures" : "table", h("thead", h("tr", heads)), body)), more);
}

/** A <details> whose content is made when it is first opened. */
function folded(key, summary, make, open = false) {
  const details = keepOpen(h("details", h("summary", summary)), key, open);
  const complete = () => details.open && details.children.length === 1 && details.append(make());
  details.addEventListener("toggle", complete);
  complete();
  return details;
}
