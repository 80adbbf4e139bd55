// The rankings and the list of events. Their search and filter live in the address, so that they can be shared.

const SCOPES = ["region", "country", "area", "club"];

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

function matching(rows, query, texts) {
  const wanted = fold(query.get("q") ?? "").split(/\s+/).filter(Boolean);
  return rows.filter((row) => wanted.every((word) => (row.words ??= fold(texts(row).join(" "))).includes(word)));
}

function movement(row) {
  if (row.moved == null) return h("small", "new");
  if (!row.moved) return h("small", "–");
  return h(row.moved > 0 ? "small.above" : "small.below", `${row.moved > 0 ? "▲" : "▼"}${Math.abs(row.moved)}`);
}

function rankingColumns(season, moves) {
  const player = (row) => [link(season, "player", row.player_id, row.player_name), h("small.line", dotted(row.country, row.club, row.faction))];
  return [
    { title: "#", field: "rank", ascending: true, classes: "n", cell: (row) => place(row.rank) },
    { title: "Player", field: "player_name", classes: "main", cell: player },
    { title: "Games", field: "games", format: ",", classes: "n.roomy" },
    { title: "W–T–L", field: "wins", classes: moves ? "n.roomy" : "n", cell: record },
    { title: "Rating", field: "rating", classes: "n", cell: (row) => [h("b", format(row.rating, ".0f")), row.provisional ? "*" : null] },
    moves && { title: "Move", field: "moved", classes: "n", cell: movement },
  ].filter(Boolean);
}

async function rankingsPage(season, _, query) {
  const all = (await loadRecord(season, "rankings"))?.rankings;
  if (!all) return [h("h1", "Rankings"), h("p.lead", "Nobody is ranked yet, as no result is rated.")];
  const moves = all.some((row) => row.world_moved != null);
  const list = h("div");

  function update() {
    const scope = SCOPES.find((key) => query.has(key)) ?? "world";
    const rows = matching(all, query, (row) => [row.player_name, row.player_id.replace(/^name:/, ""), row.faction, country(row.country)])
      .filter((row) => scope === "world" || row[scope] === query.get(scope))
      .map((row) => ({ ...row, rank: row[`${scope}_rank`], moved: row[`${scope}_moved`] }));
    fill(list, h("p.foot", { role: "status" }, count(rows.length, "player")), rows.length > 0 && table(season, rows, rankingColumns(season, moves)));
  }

  function options(label, key, name) {
    const values = [...groups(all, (row) => row[key]).keys()].filter(Boolean).sort((a, b) => collator.compare(name(a), name(b)));
    const option = (value) => h("option", { value: `${key}=${value}`, selected: query.get(key) === value && "" }, name(value));
    return values.length > 0 && h("optgroup", { label }, values.map(option));
  }

  function onchange({ target: { value } }) {
    for (const key of SCOPES) remember(query, key, value.startsWith(`${key}=`) && value.slice(key.length + 1));
    update();
  }

  update();
  return [
    h("h1", "Rankings"),
    h("p.lead", "Unofficial Elo ratings from this season's results. See also the ", h("a", { href: href(season, "honours") }, "honours"), "."),
    closedNotice(season),
    h("section.card",
      h("div.controls", searchBox(query, "Name, PIN or faction", update),
        h("select", { "aria-label": "Part of the list", onchange }, h("option", { value: "" }, "World"),
          options("Regions", "region", String), options("Countries", "country", country),
          options("Areas", "area", (code) => season.areas[code]), options("Clubs", "club", String))),
      list,
      h("p.foot", `* Provisional: under ${count(season.provisional_games, "game")}.`, moves && " Move is places gained in the 30 days up to the last rated result.")),
  ];
}

const eventStates = (event) => [!event.is_final && "unfinished", !event.is_rated && "unrated", event.standings_only && "final table only"];

async function eventsPage(season, _, query) {
  const { events, annulled } = await loadRecord(season, "events");
  const list = h("div");
  const name = (row) => [link(season, "event", row.event_id, row.event_name), h("small", dotted(country(row.country), ...eventStates(row)))];
  const columns = [
    { title: "Event", field: "event_name", classes: "main", cell: name },
    { title: "First place", field: "winners", classes: "roomy.half" },
    { title: "Date", field: "start_date", classes: "n", cell: (row) => day(row.start_date) },
    { title: "Players", field: "players", format: "," },
    { title: "Rounds", field: "rounds", format: ",", classes: "n.roomy" },
  ];

  function update() {
    const rows = matching(events, query, (row) => [row.event_name, country(row.country), row.winners, row.kind]);
    fill(list, h("p.foot", { role: "status" }, count(rows.length, "event")), rows.length > 0 && table(season, rows, columns));
  }

  update();
  return [h("h1", "Events"), h("section.card", h("div.controls", searchBox(query, "Event, country or winner", update)), list),
    rulingsCard(annulled, "Annulled")];
}
