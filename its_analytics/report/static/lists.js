// The rankings and the list of events.

const SCOPES = ["club", "area", "country", "region"]; // the narrowest first

function movement(row) {
  if (row.moved == null) return h("small", _("new"));
  if (!row.moved) return h("small", "–");
  return h(row.moved > 0 ? "small.above" : "small.below", `${row.moved > 0 ? "▲" : "▼"}${Math.abs(row.moved)}`);
}

function rankingColumns(season, moves) {
  const player = (row) => [link(season, "player", row.player_id, row.player_name), h("small", dotted(row.country, row.club, row.faction))];
  return [
    { title: "#", field: "rank", ascending: true, classes: "n", cell: (row) => place(row.rank) },
    { title: _("Player"), field: "player_name", classes: "main", cell: player },
    { title: _("Games"), field: "games", format: ",", classes: "n.roomy" },
    { title: _("W–T–L"), field: "wins", classes: moves ? "n.roomy" : "n", cell: record },
    { title: _("Strength"), field: "strength", format: ".0f", classes: "n.roomy" },
    { title: _("Rating"), field: "rating", classes: "n", cell: (row) => [h("b", format(row.rating, ".0f")), row.provisional ? "*" : null] },
    moves && { title: _("Move"), field: "moved", classes: "n", cell: movement },
  ].filter(Boolean);
}

/** Each scope's title, its values in the list, how a value is shown, and perhaps its other `spellings`. */
function scopesOf(season, rows) {
  const scopes = {
    region: { title: _("Regions"), name: regionName },
    country: { title: _("Countries"), name: country },
    area: { title: _("Areas"), name: (code) => season.areas[code], spellings: (code) => season.words.area_spellings[code] },
    club: { title: _("Clubs"), name: String },
  };
  for (const [key, scope] of Object.entries(scopes)) {
    scope.values = [...new Set(rows.map((row) => row[key]))].filter(Boolean).sort((a, b) => collator.compare(scope.name(a), scope.name(b)));
  }
  return scopes;
}

/** The filters of the address that this list has, by their codes or names in any case; and notices on the others. */
function understood(season, query, scopes) {
  const filters = new Map();
  const notices = unknownFilters(query, ["q", "player", ...SCOPES]);
  for (const key of SCOPES.filter((each) => query.get(each))) {
    const { values, name, spellings = () => [] } = scopes[key];
    const text = query.get(key);
    const isMeant = (each) => [each, name(each), ...spellings(each)].map(compact).includes(compact(text));
    const value = values.includes(text) ? text : values.find(isMeant);
    const shown = key === "country" && /^[a-z]{2}$/i.test(text) ? country(text.toUpperCase()) : text;
    if (value) filters.set(key, value);
    else notices.push(h("p.notice", _("Nobody from “{name}” is ranked in {season}, so that filter is left out.", { name: shown, season: plainName(season) })));
  }
  return { filters, notices };
}

const namesAndPin = (row) => [row.player_name, row.player_id.replace(/^name:.*/, "")];

async function rankingsPage(season, id, query) {
  const { rankings: all = [], bans = [] } = (await loadRecord(season, "rankings")) ?? {};
  const heading = h("h1", _("Rankings"));
  if (!all.length) return [heading, h("p.lead", _("Nobody is ranked yet, as no result is rated.")), banNotices(season, bans)];
  const moves = all.some((row) => row.world_moved != null);
  const scopes = scopesOf(season, all);
  const list = h("div");
  const isAskedFor = (row) => row.player_id === query.get("player");

  function update() {
    const { filters, notices } = understood(season, query, scopes);
    const [scope = "world"] = filters.keys();
    const rows = matching(all, query, namesAndPin, (row) => [row.faction, own(words.factions, row.faction), country(row.country), row.club])
      .filter((row) => [...filters].every(([key, value]) => row[key] === value))
      .map((row) => ({ ...row, rank: row[`${scope}_rank`], moved: row[`${scope}_moved`], isChosen: isAskedFor(row) }));
    const banned = banNotices(season, matching(bans, query, namesAndPin));
    const part = [...filters].map(([key, value]) => scopes[key].name(value)).join(", ");
    heading.textContent = part ? _("Rankings: {part}", { part }) : _("Rankings");
    if (heading.isConnected) nameWindow(season);
    menu.value = filters.size ? `${scope}=${filters.get(scope)}` : "";
    fill(list, notices, banned, (rows.length > 0 || !banned.length) && tally(rows, (n) => count(n, "player")),
      rows.length > 0 && table(season, "list", rows, rankingColumns(season, moves)));
  }

  function onchange({ target: { value } }) {
    for (const key of SCOPES) remember(query, key, value.startsWith(`${key}=`) && value.slice(key.length + 1));
    update();
  }

  const menu = h("select", { "aria-label": _("Part of the list"), onchange }, h("option", { value: "" }, _("World")),
    Object.entries(scopes).map(([key, { title, values, name }]) => values.length > 0 &&
      h("optgroup", { label: title }, values.map((value) => h("option", { value: `${key}=${value}` }, name(value))))));
  const links = { honours: pageLink(season, "honours", _("honours")), strength: pageLink(season, "strength", _("players' strength")) };
  const csv = h("a.save", { download: `${season.prefix}rankings.csv`, "data-table": "rankings" }, _("Download the whole list (CSV)"));
  linkTable(season, csv);
  update();
  return [
    heading,
    h("p.lead", _("Unofficial Elo ratings from this season's results."), ` ${season.words.regions_in_doubt} `, _("See also the {honours} and the {strength}.", links)),
    closedNotice(season),
    heldNotice(season.held_games),
    h("section.card", h("div.controls", searchBox(query, _("Name, PIN or faction"), update), menu), csv, list,
      h("p.foot", `* ${season.words.few_games} `, moves && _("Move is the number of places gained in the 30 days up to the last rated result."))),
  ];
}

const KINDS = { tournament: N_("Tournament"), league: N_("League"), mini: N_("Mini"), one_shot: N_("One Shot") };
const eventStates = (event) => [event.held_games ? _("being checked") : !event.is_final && _("unfinished"), !event.is_rated && _("unrated"), event.standings_only && _("final table only")];

/** An event's first and last day, and the first day of each month that it runs into. */
function daysToSearch({ start_date: first, end_date: last }) {
  const days = [first, last];
  const month = new Date(first);
  month.setUTCMonth(month.getUTCMonth() + 1, 1);
  while (month < new Date(last)) {
    days.push(month.toISOString().slice(0, 10));
    month.setUTCMonth(month.getUTCMonth() + 1);
  }
  return days;
}

async function eventsPage(season, id, query) {
  const { events, annulled } = await loadRecord(season, "events");
  const list = h("div");
  const name = (row) => [link(season, "event", row.event_id, row.event_name), h("small", dotted(country(row.country), ...eventStates(row)))];
  const columns = [
    { title: _("Event"), field: "event_name", classes: "main", cell: name },
    { title: _("First place"), field: "winners", classes: "roomy.half" },
    { title: _("Date"), field: "start_date", classes: "n", cell: (row) => day(row.start_date) },
    { title: _("Players"), field: "players", format: "," },
    { title: _("Rounds"), field: "rounds", format: ",", classes: "n.roomy" },
  ];
  const months = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
  const spellings = (date) => [date, day(date), months.format(new Date(date))];
  const others = (row) => [...daysToSearch(row).flatMap(spellings), country(row.country), row.winners, row.kind && _(KINDS[row.kind])];

  function update() {
    const rows = matching(events, query, (row) => [row.event_name], others);
    fill(list, unknownFilters(query, ["q"]), tally(rows, (n) => count(n, "event")), rows.length > 0 && table(season, "list", rows, columns));
  }

  update();
  return [h("h1", _("Events")), h("section.card", h("div.controls", searchBox(query, _("Event, date, country or winner"), update)), list),
    rulingsCard(season, annulled, _("Annulled"))];
}
