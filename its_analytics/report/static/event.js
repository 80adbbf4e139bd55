// An event: standings, rounds and audit.

const STAGES = { 2: "Final", 3: "Third place", 4: "Semi-final", 8: "Quarter-final" };
const stage = (cut) => cut && (STAGES[cut] ?? `Top ${cut}`);

function standingsCard(season, event, standings, hasCut) {
  const player = (row) => [link(season, "player", row.player_id, row.player_name),
    h("small.line", dotted(!event.standings_only && record(row), row.byes && count(row.byes, "bye"), row.faction))];
  const columns = [
    { title: "#", field: "place", ascending: true, classes: "n", cell: (row) => place(row.place) },
    { title: "Player", field: "player_name", classes: "main", cell: player },
    { title: "TP", field: "tp", format: "," },
    { title: "OP", field: "op", format: "," },
    { title: "VP", field: "vp", format: "," },
    { title: "Opp. OP", field: "opponents_op", format: ",", classes: "n.roomy" },
    { title: "Rating", field: "change", classes: "n.roomy", cell: (row) => signed(row.change) },
  ];
  const known = columns.filter((column) => standings.some((row) => row[column.field]));
  return card(event.is_final ? "Standings" : "Standings so far", table(season, standings, known),
    hasCut && h("p.foot", "The cut decides the places of those who reached it."),
    season.tie_breaks && h("p.foot", `Places go by ${season.tie_breaks.join(", then ")}.`));
}

function roundsCard(season, event, games, standings, rulings) {
  if (event.standings_only) return card("Rounds", h("p", "Only the final table of this event is known."));
  const names = new Map(standings.map((row) => [row.player_id, row.player_name]));
  const ringers = new Map(rulings.filter((row) => row.ruling === "ringer").map((row) => [row.player_id, row.player_name]));
  // Rounds that were worked out only order the games, so those are listed by day.
  const written = games.every((game) => game.round_written !== false);
  const parts = [...groups(games, (game) => (written ? game.round : game.date))].sort(([a], [b]) => collator.compare(a, b));
  const side = (game, own) => {
    const id = game[`player_id_${own}`];
    if (id == null) return "Bye";
    return [h(game[`op_${own}`] > game[`op_${3 - own}`] || game.won === id ? "b" : "span", ringers.get(id) ?? link(season, "player", id, names.get(id))),
      h("small", dotted(game.first_turn === own && "first turn", game.forfeit & own && "gave up", ringers.has(id) && "ringer", game.cut === 3 && stage(3)))];
  };
  const unscored = (game) => (game.won == null ? "tie" : game.won === game.player_id_1 ? "beat" : "lost to");
  const columns = [
    { title: "", classes: "left", cell: (game) => side(game, 1) },
    { title: "", classes: "score", cell: (game) => game.player_id_2 && (game.op_1 == null ? unscored(game) : `${game.op_1}–${game.op_2}`) },
    { title: "", classes: "right", cell: (game) => side(game, 2) },
  ];
  return card(written ? "Rounds" : "Games", !written && h("p", "The results give no rounds."), parts.map(([part, own], i) => {
    const played = own.filter((game) => game.player_id_2);
    const scenarios = [...new Set(played.map((game) => game.scenario))];
    const mixed = scenarios.length > 1;
    const summary = h("span.entry", h("b", written ? stage(Math.min(...own.map((game) => game.cut))) || `Round ${part}` : day(part)), h("small", (!mixed && scenarios[0]) || count(played.length, "game")));
    const sets = () => [...groups(own, (game) => mixed && game.scenario)].map(([scenario, set]) =>
      [mixed && h("h3", link(season, "scenario", scenario) ?? "No scenario given"), table(season, set, columns)]);
    return folded(summary, () => h("div.pairings", sets()), i === parts.length - 1);
  }));
}

function auditCard(breaches) {
  const rules = [...groups(breaches, (row) => row.rule)].map(([rule, rows]) => folded(
    h("span.entry", h("b", spaced(rule).replace(/\b(pin|vp)\b/i, (word) => word.toUpperCase())), h("small", dotted(rows.length > 1 && `${rows.length} times`, rows[0].unrates && "leaves it unrated"))),
    () => h("ul", rows.map((row) => h("li", row.detail))), rows.length < 4));
  return card("Audit", h("p", rules.length ? "Where the results differ from the rules for an official event." : "The results show no breach of the event rules."), rules);
}

async function eventPage(season, id) {
  const found = await loadRecord(season, "event", id);
  if (!found) return null;
  const [event] = found.event;
  const dates = [...new Set([event.start_date, event.end_date])].map(day).join(" to ");
  return [
    h("h1", event.event_name),
    h("p.lead", dotted(dates, country(event.country), spaced(event.kind), event.points && `${event.points} points`, event.extras?.replaceAll("|", ", "), event.simulated && "simulated")),
    !event.is_final && h("p.notice", `This event is not over: ${event.rounds_played} of ${count(event.rounds, "round")} have results, and places may change.`),
    !event.is_rated && h("p.notice", "This event is unrated. The audit says why."),
    tiles(["Players", format(event.players, ",")], ["Rounds", format(event.rounds, ",")],
      !event.standings_only && ["Games", format(event.games, ",")]),
    h("div.columns",
      h("div", standingsCard(season, event, found.event_standings, found.event_games.some((game) => game.cut)), rulingsCard(found.event_rulings)),
      h("div", roundsCard(season, event, found.event_games, found.event_standings, found.event_rulings), auditCard(found.event_audit))),
  ];
}
