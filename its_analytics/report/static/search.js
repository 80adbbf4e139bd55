// Searches and filters. They live in the address, so that they can be shared.

function remember(query, key, value) {
  if (value) query.set(key, value);
  else query.delete(key);
  history.replaceState(history.state, "", location.hash.split("?")[0] + (String(query) ? `?${query}` : ""));
}

function searchBox(query, label, update) {
  const oninput = (event) => {
    remember(query, "q", event.target.value);
    update();
  };
  return h("input", { type: "search", placeholder: label, "aria-label": label, value: query.get("q"), autocomplete: "off", oninput });
}

/** Folded, and without punctuation, so that "obrien" finds O’Brien and "a-1003" finds A1003. */
const searchable = (text) => fold(text).replace(/ð/g, "d").replace(/þ/g, "th").replace(/\p{P}/gu, "");

const compact = (text) => searchable(text).replaceAll(" ", "");

/** The rows that hold every word: first those whose `names` have words that start so, then other names, then the rest. */
function matching(rows, query, names, others = () => []) {
  const wanted = (query.get("q") ?? "").split(/[\s,]/).map(searchable).filter(Boolean);
  if (!wanted.length) return rows;
  const found = [[], [], []];
  for (const row of rows) {
    const name = (row.foldedName ??= searchable(names(row).join(" ")));
    const all = (row.foldedText ??= `${name} ${searchable(others(row).join(" "))}`);
    const tests = [(word) => ` ${name}`.includes(` ${word}`), (word) => name.includes(word), (word) => all.includes(word) || name.replaceAll(" ", "").includes(word)];
    found[tests.findIndex((test) => wanted.every(test))]?.push(row);
  }
  return found.flat();
}

const unknownFilters = (query, known) => [...new Set(query.keys())].filter((key) => !known.includes(key))
  .map((key) => h("p.notice", _("This page has no filter “{name}”, and ignores it.", { name: key })));

const tally = (rows, noun) => h("p.foot", { role: "status" }, noun(rows.length));
