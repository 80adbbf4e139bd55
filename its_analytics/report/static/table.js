// Sortable tables that show their rows a batch at a time.

const BATCH = 50;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * A column has a `title` and the `field` that sorts it. It may have a number `format`, a kind of page to `link` to,
 * a `cell` function, and `classes`: "n" for numbers, "main" for the one that takes the room, "roomy" to leave out on phones.
 */
function table(season, rows, columns, batch = BATCH) {
  const body = h("tbody");
  const more = h("button.more", { onclick: () => show(shown + 4 * batch) });
  const classes = (column) => column.classes ?? (column.format ? "n" : "");
  const heads = columns.map((column, i) => h(`th.${classes(column)}`, { scope: "col" },
    column.field ? h("button", { onclick: () => sort(i) }, column.title) : column.title));
  let ordered = rows;
  let shown = 0;

  function cell(row, column) {
    const value = row[column.field];
    const content = column.cell ? column.cell(row) : column.link ? link(season, column.link, value) : format(value, column.format);
    return h(`td.${classes(column)}`, content);
  }

  function show(number) {
    shown = Math.min(number, rows.length);
    fill(body, ordered.slice(0, shown).map((row) => h("tr", columns.map((column) => cell(row, column)))));
    more.hidden = shown === rows.length;
    more.textContent = `Show more (${format(rows.length - shown, ",")} left)`;
  }

  function sort(i) {
    const { field, ascending } = columns[i];
    const numeric = rows.some((row) => typeof row[field] === "number");
    const before = heads[i].getAttribute("aria-sort");
    const down = before ? before === "ascending" : numeric && !ascending;
    const compare = numeric ? (a, b) => a - b : collator.compare;
    ordered = [...rows].sort(({ [field]: a }, { [field]: b }) =>
      a == null || b == null ? (a == null) - (b == null) : compare(a, b) * (down ? -1 : 1));
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[i].setAttribute("aria-sort", down ? "descending" : "ascending");
    show(shown);
  }

  show(batch);
  const plain = !columns.some((column) => column.classes);
  return h("div", h("div.scroll", h(plain ? "table.figures" : "table", h("thead", h("tr", heads)), body)), more);
}

/** A <details> whose content is made when it is first opened. */
function folded(summary, make, open = false) {
  const details = h("details", { open: open && "" }, h("summary", summary), open && make());
  details.ontoggle = () => details.children.length === 1 && details.append(make());
  return details;
}
