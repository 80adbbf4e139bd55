// What spans seasons: a player's career, a scenario season by season, and where to find what one season lacks.

const seasonOf = (id) => site.seasons.find((each) => each.id === id);

function careerCard(season, id, rows) {
  const others = rows.filter((row) => row.season !== season.id);
  return others.length > 0 && card(_("Other seasons"), table(season, "career", others, [
    { title: _("Season"), classes: "main", cell: (row) => link(seasonOf(row.season), "player", id, seasonName(seasonOf(row.season))) },
    { title: _("Rank"), field: "world_rank", format: ",", ascending: true },
    { title: _("Rating"), field: "rating", format: ".0f" },
    { title: _("Games"), field: "games", format: "," },
  ]));
}

/** A figure with its interval. One that leaves out even gets the decimals that show it, as in words/verdicts.py. */
function withEnds(value, low, high, { even = NaN, factor = 100, digits = 0, sign = "" }) {
  const nearest = factor * Math.min(Math.abs(low - even), Math.abs(high - even));
  const shown = low > even || high < even ? [digits, digits + 1].find((places) => Number(fixed(nearest, places)) > 0) ?? digits + 2 : digits;
  const text = (number) => format(factor * number, `${sign}.${shown}f`);
  return { value: text(value), low: text(low), high: text(high) };
}

function changeSince(row, scale) {
  if (row.change == null) return null;
  const fields = { season: plainName(seasonOf(row.earlier)), ...withEnds(row.change, row.change_low, row.change_high, { ...scale, even: 0, sign: "+" }) };
  if (row.change_low > 0) return _("Higher than in {season}: {value} ({low} to {high}).", fields);
  if (row.change_high < 0) return _("Lower than in {season}: {value} ({low} to {high}).", fields);
  return _("No difference shown from {season}: {value} ({low} to {high}).", fields);
}

function figureBySeason(season, id, rows, title, scale) {
  const name = (row) => [link(seasonOf(row.season), "scenario", id, seasonName(seasonOf(row.season))), h("small", changeSince(row, scale))];
  const figure = (row) => {
    if (row.value == null) return [h("b", "–"), h("small", count(row.games, "game"))];
    const ends = withEnds(row.value, row.low, row.high, scale);
    const isRate = scale.factor !== 1;
    return [h("b", isRate ? _("{value}%", ends) : ends.value), h("small", isRate ? _("{low}% to {high}%", ends) : _("{low} to {high}", ends)), h("small", count(row.games, "game"))];
  };
  return rows.some((row) => row.value != null)
    && table(season, `seasons-${rows[0].figure}`, rows, [{ title: _("Season"), classes: "main", cell: name }, { title, classes: "n", cell: figure }]);
}

async function scenarioSeasons(season, id) {
  const rows = (await loadRecord(site, "scenario_seasons", id)).scenario_seasons;
  const of = (figure) => rows.filter((row) => row.figure === figure);
  const tables = [
    figureBySeason(season, id, of("first_turn"), _("First turn, adjusted"), { even: 0.5 }),
    figureBySeason(season, id, of("ties"), _("Ties"), {}),
    figureBySeason(season, id, of("margin"), _("Mean margin"), { factor: 1, digits: 1 }),
  ].filter(Boolean);
  return of("ties").length > 1 && tables.length > 0
    && card(_("Season by season"), h("p", _("Each figure has its 95% interval. A change in a rate is in percentage points.")), tables);
}

/** The id that an address means, if it is only spelt otherwise: a PIN in small letters, or a name. */
async function meant(season, kind, text) {
  const same = (...spellings) => spellings.some((each) => fold(each) === fold(text));
  if (Object.hasOwn(season.names, kind)) return season.names[kind].find((name) => same(name, scenarioName(name)));
  if (kind !== "player") return null;
  if (await loadRecord(site, "careers", text.toUpperCase())) return text.toUpperCase();
  const { rankings = [], bans = [] } = (await loadRecord(season, "rankings")) ?? {};
  const found = [...rankings, ...bans].filter((row) => same(row.player_id, row.player_name));
  return found.length === 1 ? found[0].player_id : null;
}

/** The name of what this season lacks, and the seasons that have it. */
async function elsewhere(kind, id) {
  if (kind === "player") {
    const rows = (await loadRecord(site, "careers", id))?.careers ?? [];
    return { name: rows[0]?.player_name, seasons: rows.map((row) => seasonOf(row.season)) };
  }
  const seasons = site.seasons.filter((each) => own(each.names, kind)?.includes(id));
  return { name: kind === "scenario" ? scenarioName(id) : id, seasons };
}

async function missingPage(season, kind, id) {
  const { name, seasons } = await elsewhere(kind, id);
  if (seasons.length) {
    const links = joined(", ", seasons.map((each) => link(each, kind, id, plainName(each))));
    return [h("h1", name), h("p.lead", _("{name} has no results in {season}. See {seasons}.", { name, season: plainName(season), seasons: links }))];
  }
  const lists = { rankings: pageLink(season, "rankings", _("rankings")), events: pageLink(season, "events", _("events")) };
  return [h("h1", _("Not found")), h("p.lead", _("There is no such page in {season}. Try another season, or search the {rankings} or the {events}.", { season: plainName(season), ...lists }))];
}

function missingSeason(name, kind) {
  const page = Object.hasOwn(PAGES, kind) ? kind : own(PARENTS, kind) ?? "overview";
  const seasons = joined(", ", site.seasons.map((each) => pageLink(each, page, plainName(each))));
  return [h("h1", _("Not found")), h("p.lead", _("This site has no season “{name}”. It has results for {seasons}.", { name, seasons }))];
}

const underWay = () => site.underWay.map((event) => h("p.notice.live",
  _("Under way: {event}, round {round}. See the pairings.", { event: link(seasonOf(event.season), "event", event.event_id, event.event_name), round: event.round })));
