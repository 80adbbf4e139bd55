// A player's season.

const HONOURS = {
  overall_winner: () => "Overall leader",
  regional_winner: (region) => `Regional leader: ${region}`,
  best_of_faction: (faction) => `Best with ${faction}`,
  veteran: () => "Veteran",
};
const BADGES = { win: "W", tie: "T", loss: "L" };

function breakdown(season, title, rows, first) {
  const columns = [
    { classes: "main", field: "name", ...first },
    { title: "W–T–L", field: "wins", classes: "n", cell: record },
    { title: "Win rate", field: "win_rate", format: ".0%" },
  ];
  return rows.length > 0 && card(title, table(season, rows, columns, 8));
}

function ratingCard(season, games, events) {
  const lines = games.filter((game) => game.line).sort((a, b) => a.line - b.line);
  if (!lines.length) return null;
  const start = { step: 0, date: lines[0].date, event_name: "Start", change: 0, rating: season.start_rating };
  const rows = [start, ...lines.map((line) => ({ ...line, step: line.line, event_name: events.get(line.event_id).event_name }))];
  const columns = [
    { title: "Date", field: "date" },
    ...[["K", "k", ".1f"], ["Expected", "expected", ".2f"], ["Score", "score", ".2f"], ["Change", "change", "+.1f"], ["Rating", "rating", ".1f"]]
      .map(([title, field, spec]) => ({ title, field, format: spec })),
    { title: "Against", field: "opponent_name" },
    { title: "Event", field: "event_name" },
  ];
  const title = "Rating over time";
  return card(title, h("p", `${count(lines.length, "rated result")}, evenly spaced. The table is the ledger: change = K × (score − expected).`),
    mountChart(season, h("div"), { spec: site.ratingPlot, title, rows, columns }));
}

function gameColumns(season) {
  const against = (game) => game.opponent_id
    ? [game.outcome.startsWith("ringer") ? game.opponent_name : link(season, "player", game.opponent_id, game.opponent_name),
      h("small.line", dotted(game.outcome.startsWith("forfeit") && "forfeit", game.outcome.startsWith("ringer") && "with a ringer", game.opponent_faction)), h("small.line", game.scenario)]
    : game.outcome === "bye" ? "Bye" : "Rated by place";
  const badge = (game) => {
    const outcome = game.outcome.replace(/.*_/, "");
    return outcome in BADGES && h(`span.badge.${outcome}`, { title: outcome }, BADGES[outcome]);
  };
  return [
    { title: "", classes: "n", cell: badge },
    { title: "Against", classes: "main", cell: against },
    { title: "OP", classes: "n", cell: (game) => game.opponent_id && game.op != null && `${game.op}–${game.opponent_op}` },
    { title: "Rating", classes: "n", cell: (game) => game.line && [signed(game.change), h("small", format(game.rating, ".0f"))] },
  ];
}

function eventsCard(season, games, events) {
  const byEvent = groups(games, (game) => game.event_id);
  return card("Events and games", [...events.values()].map((event, i) => {
    const own = byEvent.get(event.event_id) ?? [];
    const summary = h("span.entry",
      h("span", h("b", event.event_name), h("small", dotted(day(event.start_date), event.faction, ...eventStates(event)))),
      h("span.n", `${event.place} of ${event.players}`, event.change != null && h("small", signed(event.change))));
    const content = () => h("div", own.length > 0 && table(season, own, gameColumns(season)),
      h("a.onward", { href: href(season, "event", event.event_id) }, "Standings and rounds"));
    return folded(summary, content, i < 2);
  }), h("p.foot", "Byes, forfeits and games against a ringer count in the standings, but in no record or rating."));
}

function seasonsCard(season, id, rows) {
  const other = (row) => site.seasons.find((each) => each.id === row.season);
  return rows.length > 0 && card("Other seasons", table(season, rows, [
    { title: "Season", classes: "main", cell: (row) => link(other(row), "player", id, seasonName(other(row))) },
    { title: "Rank", field: "world_rank", format: ",", ascending: true },
    { title: "Rating", field: "rating", format: ".0f" },
    { title: "Games", field: "games", format: "," },
  ]));
}

async function playerPage(season, id) {
  const found = await loadRecord(season, "player", id);
  if (!found) return null;
  const [player] = found.player;
  const events = new Map(found.player_events.map((event) => [event.event_id, event]));
  const games = found.player_games;
  const names = new Map(games.map((game) => [game.opponent_id, game.opponent_name]));
  const opponents = found.player_opponents.map((row) => ({ ...row, id: row.name, name: names.get(row.name) }));
  const medals = new Map(found.player_medals.map((row) => [row.faction, row.medal]));
  const [total] = found.player_total;
  const rank = (scope, name) => player[`${scope}_rank`] &&
    [name, h("a", { href: `${href(season, "rankings")}?${new URLSearchParams({ [scope]: player[scope] })}` }, `#${player[`${scope}_rank`]}`)];
  const faction = (row) => [link(season, "faction", row.name), medals.get(row.name) && h("small", `Medal: ${medals.get(row.name)}`)];
  return [
    h("h1", player.player_name),
    h("p.lead", dotted(country(player.country), link(season, "faction", player.faction), player.pin !== player.player_name && player.pin && `PIN\u00a0${player.pin}`,
      count(events.size, "event"), player.rating == null ? "not ranked" : `peak\u00a0${format(player.peak, ".0f")}`)),
    h("p.chips", found.player_honours.map((row) => h("span.honour", HONOURS[row.honour](row.subject), row.provisional && " (provisional)"))),
    tiles(
      player.rating != null && [player.provisional ? "Rating, provisional" : "Rating", format(player.rating, ".0f")],
      player.world_rank && [`World, of ${format(player.ranked, ",")}`, `#${player.world_rank}`],
      rank("region", player.region),
      country(player.country) !== player.region && rank("country", country(player.country)),
      rank("area", season.areas[player.area]),
      rank("club", player.club),
      total && ["W–T–L", record(total)],
      total && ["Win rate", format(total.win_rate, ".0%")]),
    h("div.columns",
      h("div", rulingsCard(found.player_rulings), ratingCard(season, games, events), eventsCard(season, games, events)),
      h("div",
        breakdown(season, "Factions played", found.player_factions, { title: "Faction", cell: faction }),
        breakdown(season, "Head to head", opponents, { title: "Against", cell: (row) => link(season, "player", row.id, row.name) }),
        breakdown(season, "Scenarios", found.player_scenarios, { title: "Scenario", link: "scenario" }),
        seasonsCard(season, id, found.player_seasons))),
  ];
}
