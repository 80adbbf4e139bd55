// An event: pairings, standings, rounds and audit.

const STAGES = { 1: N_("Replayed final"), 2: N_("Final"), 3: N_("Third place"), 4: N_("Semi-final"), 8: N_("Quarter-final") };
const stage = (cut) => cut && (STAGES[cut] ? _(STAGES[cut]) : _("Top {cut}", { cut }));
const RULES = {
  changed_faction: N_("A change of faction"),
  conflicting_extras: N_("Extras that exclude each other"),
  cut: N_("A cut"),
  extra_rounds: N_("Other rounds than its extra has"),
  extra_scenarios: N_("Other scenarios than its extra has"),
  missing_pin: N_("Players without a PIN"),
  mixed_operation_types: N_("Mixed operation types"),
  mixed_scenarios: N_("Several scenarios in a round"),
  repeated_bye: N_("A repeated bye"),
  repeated_scenario: N_("A repeated scenario"),
  rounds_below_guideline: N_("Fewer rounds than the guideline"),
  too_few_players: N_("Too few players"),
  too_few_rounds: N_("Too few rounds"),
  unknown_extra: N_("An unknown extra"),
  unlisted_scenario: N_("An unlisted scenario"),
  vp_above_points: N_("VP above the army points"),
};

function pairingsCard(season, pairings, query) {
  const list = h("div");
  const side = (game, n) => game[`player_id_${n}`] == null ? _("Bye")
    : [link(season, "player", game[`has_page_${n}`] ? game[`player_id_${n}`] : null, game[`player_name_${n}`]), h("small", game[`faction_${n}`])];
  const columns = [
    { title: _("Table"), classes: "table", cell: (game) => game.table_number },
    { title: _("Player"), classes: "side", cell: (game) => side(game, 1) },
    { title: _("Against"), classes: "side", cell: (game) => side(game, 2) },
  ].slice(pairings.some((game) => game.table_number) ? 0 : 1);

  function update() {
    const found = matching(pairings, query, (game) => [game.player_name_1, game.player_name_2]);
    fill(list, [...groups(found, (game) => game.round)].map(([round, games]) => [
      h("h3", dotted(_("Round {round}", { round }), link(season, "scenario", games[0].scenario))), table(season, `pairings ${round}`, games, columns, Infinity)]),
    !found.length && h("p.foot", { role: "status" }, _("Nobody of that name has a game to play.")));
  }

  update();
  return h("section.card.current", h("h2", _("Current pairings")), h("div.controls", searchBox(query, _("Find your name"), update)), list);
}

function standingsCard(season, event, standings, games) {
  const hasCut = games.some((game) => game.cut);
  const forfeited = groups(games.filter((game) => game.forfeit).flatMap((game) => [game.player_id_1, game.player_id_2]), String);
  const forfeits = (row) => forfeited.has(row.player_id) && ngettext("{n} game decided by forfeit", "{n} games decided by forfeit", forfeited.get(row.player_id).length);
  const player = (row) => [link(season, "player", row.player_id, row.player_name),
    h("small", dotted(row.wins + row.ties + row.losses && record(row), row.byes && count(row.byes, "bye"), forfeits(row), row.faction)),
    row.penalty > 0 && h("small.penalty", _("Penalty: −{penalty} TP", row))];
  const columns = [
    { title: "#", field: "place", ascending: true, classes: "n", cell: (row) => place(row.place) },
    { title: _("Player"), field: "player_name", classes: "main", cell: player },
    { title: _("TP"), field: "tp", format: "," },
    { title: _("OP"), field: "op", format: "," },
    { title: _("VP"), field: "vp", format: "," },
    { title: _("Opp. OP"), field: "opponents_op", format: ",", classes: "n.roomy" },
    { title: _("Rating"), field: "change", classes: "n.roomy", cell: (row) => signed(row.change) },
  ];
  const known = columns.filter((column) => standings.some((row) => row[column.field]));
  return card(event.is_final ? _("Standings") : _("Standings so far"), table(season, "standings", standings, known),
    hasCut && h("p.foot", _("The cut decides the places of those who reached it.")),
    season.words.tie_breaks && h("p.foot", _("Places go by {order}.", { order: season.words.tie_breaks })));
}

function gameColumns(season, standings, rulings) {
  const names = new Map(standings.map((row) => [row.player_id, row.player_name]));
  const ringers = new Map(rulings.filter((row) => row.ruling === "ringer").map((row) => [row.player_id, row.player_name]));
  function side(game, n) {
    if (game.is_annulled) return h("s", game[`player_name_${n}`] ?? _("Bye"));
    const id = game[`player_id_${n}`];
    if (id == null) return _("Bye");
    return [h(game[`op_${n}`] > game[`op_${3 - n}`] || game.won === id ? "b" : "span", ringers.get(id) ?? link(season, "player", id, names.get(id))),
      h("small", dotted(game.first_turn === n && _("first turn"), game.forfeit & n && _("gave up"), ringers.has(id) && _("ringer"), game.cut === 3 && stage(3)))];
  }
  const unscored = (game) => (game.won == null ? _("tie") : game.won === game.player_id_1 ? _("beat") : _("lost to"));
  function score(game) {
    if (game.is_annulled) return h("span.annulled", `(${_("annulled")})`);
    return game.player_id_2 && (game.op_1 == null ? unscored(game) : `${game.op_1}–${game.op_2}`);
  }
  return [
    { title: _("Player"), classes: "left", cell: (game) => side(game, 1) },
    { title: _("OP"), classes: "score", cell: score },
    { title: _("Against"), classes: "right", cell: (game) => side(game, 2) },
  ];
}

function roundsCard(season, event, games, columns) {
  if (event.standings_only) return card(_("Rounds"), h("p", _("Only the final table of this event is known.")));
  // Rounds that were worked out only order the games, so those are listed by day.
  const written = games.every((game) => game.round_written !== false);
  const parts = [...groups(games, (game) => (written ? game.round : game.date))].sort(([a], [b]) => collator.compare(a, b));
  return card(written ? _("Rounds") : _("Games"), !written && h("p", _("The results give no rounds.")), parts.map(([part, rows], i) => {
    const paired = rows.filter((game) => game.player_id_2);
    const forfeits = paired.filter((game) => game.forfeit).length;
    const annulled = rows.filter((game) => game.is_annulled).length;
    const scenarios = [...new Set(paired.map((game) => game.scenario))];
    const mixed = scenarios.length > 1;
    const title = written ? stage(Math.min(...rows.filter((game) => !game.is_annulled).map((game) => game.cut))) || _("Round {round}", { round: part }) : day(part);
    const about = dotted(!mixed && scenarioName(scenarios[0]), paired.length > forfeits && count(paired.length - forfeits, "game"), forfeits && count(forfeits, "forfeit"),
      annulled && ngettext("{n} annulled", "{n} annulled", annulled));
    const sets = () => [...groups(rows, (game) => mixed && game.scenario)].map(([scenario, set]) =>
      [mixed && h("h3", link(season, "scenario", scenario) ?? _("No scenario given")), table(season, `games ${part} ${scenario}`, set, columns)]);
    return folded(`round ${part}`, h("span.entry", h("b", title), h("small", about)), () => h("div.pairings", sets()), i === parts.length - 1);
  }));
}

function auditCard(season, breaches) {
  const rules = [...groups(breaches, (row) => row.rule)].map(([rule, rows]) => folded(`rule ${rule}`,
    h("span.entry", h("b", _(RULES[rule])), h("small", dotted(rows.length > 1 && `× ${rows.length}`, rows[0].unrates && _("leaves it unrated")))),
    () => h("ul", rows.map((row) => h("li", sentence(season, row.detail)))), rows.length < 4));
  return rules.length > 0 && card(_("Audit"), h("p", _("Where the results differ from the rules for an official event.")), rules);
}

function meetsTheRules(event, breaches) {
  const rules = [...new Set(breaches.map((row) => row.rule))].filter((rule) => rule !== "rounds_below_guideline");
  const breaks = event.is_final ? _("It does not meet the rules for an official event:") : _("It is not over, but so far it breaks these rules for an official event:");
  if (rules.length) return h("p.status.breached", breaks, " ", joined(" · ", rules.map((rule) => _(RULES[rule]))));
  if (event.standings_only) return h("p.status", _("Whether it meets the rules for an official event cannot be checked: only its final table is known."));
  if (!event.is_final) return h("p.status", _("It is not over, so there is no verdict yet on whether it meets the rules for an official event."));
  return h("p.status.met", _("Its results meet the rules for an official event."), breaches.length > 0 && [" ", _("It has fewer rounds than the guideline.")]);
}

function progress(event, pairings) {
  const waiting = pairings.filter((game) => game.player_id_2);
  const left = waiting.length > 0 && ngettext("{n} game is still to be played.", "{n} games are still to be played.", waiting.length);
  if (event?.is_final) return left && h("p.notice", left);
  const round = Math.max(0, ...waiting.map((game) => game.round));
  let where = _("It is not over, and places may change.");
  if (round) where = waiting[0].rounds > round ? _("Round {round} of {rounds} is under way.", { round, rounds: waiting[0].rounds }) : _("Round {round} is under way.", { round });
  else if (event.rounds_played < event.rounds) where = _("It is not over: {played} of its {rounds} rounds have results.", { played: event.rounds_played, rounds: event.rounds });
  return h("p.notice", where, " ", left);
}

async function eventPage(season, id, query) {
  const found = await loadRecord(season, "event", id);
  if (!found) return null;
  const { event: [event], event_pairings: pairings, event_games: games, event_standings: standings } = found;
  const current = pairings.length > 0 && pairingsCard(season, pairings, query);
  const [held] = found.event_held;
  const waiting = heldNotice((event ?? held)?.held_games);
  if (!event?.rounds_played && current) return [h("h1", pairings[0].event_name), h("p.lead", day(pairings[0].date)), progress(event, pairings), waiting, current];
  if (!event) return [h("h1", held.event_name), h("p.lead", day(held.date)), waiting];
  const forfeits = games.filter((game) => game.forfeit).length;
  const dates = event.start_date === event.end_date ? day(event.start_date) : _("{first} to {last}", { first: day(event.start_date), last: day(event.end_date) });
  return [
    h("h1", event.event_name),
    h("p.lead", dotted(dates, country(event.country), _(KINDS[event.kind]), event.points && _("{points} army points", event), event.extras?.replaceAll("|", ", "), event.simulated && _("Simulated data"))),
    meetsTheRules(event, found.event_audit),
    waiting,
    progress(event, pairings),
    !event.is_rated && h("p.notice", _("This event is unrated. The audit says why.")),
    forfeits > 0 && h("p.notice", ngettext("{n} game was forfeited. It counts in the standings only.", "{n} games were forfeited. They count in the standings only.", forfeits)),
    current,
    tiles([_("Players"), format(event.players, ",")], [_("Rounds"), format(event.rounds, ",")], !event.standings_only && [_("Games played"), format(event.games, ",")]),
    h("div.columns",
      h("div", standingsCard(season, event, standings, games), rulingsCard(season, found.event_rulings)),
      h("div", roundsCard(season, event, [...games, ...found.event_annulled], gameColumns(season, standings, found.event_rulings)), auditCard(season, found.event_audit))),
  ];
}
