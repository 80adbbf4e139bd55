// A player's season.

const HONOURS = {
  overall_winner: () => _("First in the world"),
  regional_winner: (region) => _("First in the region: {region}", { region: regionName(region) }),
  best_of_faction: (faction) => _("Best with {faction}", { faction }),
  veteran: (season) => _("Veteran since season {season}", { season }),
};
const OUTCOMES = { win: N_("Win"), tie: N_("Tie"), loss: N_("Loss") };
const MEDALS = [N_("Bronze"), N_("Silver"), N_("Gold"), N_("Platinum")];

const startOf = (season, player) => player.own_start ?? season.start_rating;

/** Where a rating other than the usual first one came from. */
function openingLine(player) {
  if (player.start_source === "listed") return h("p", _("The season began at {rating:.2f}, which the ranking's keeper set.", { rating: player.own_start }));
  return player.start_source && h("p", _("The season began at {rating:.2f}, carried over from season {season}.", { rating: player.own_start, season: player.from_season }));
}

function breakdown(season, title, rows, first) {
  const columns = [
    { classes: "main", field: "name", ...first },
    { title: _("W–T–L"), field: "wins", classes: "n", cell: record },
    { title: _("Win rate"), field: "win_rate", format: ".0%" },
  ];
  return rows.length > 0 && card(title, table(season, `${first.key} record`, rows, columns, 8));
}

function ratingCard(season, player, games) {
  const lines = games.filter((game) => game.line).sort((a, b) => a.line - b.line);
  if (!lines.length) return null;
  const start = { step: 0, day: day(lines[0].date), event_name: _("Start"), change: 0, rating: startOf(season, player) };
  const rows = [start, ...lines.map((line) => ({ ...line, step: line.line, day: day(line.date), event_name: line.event.event_name }))];
  const note = _("The chart has one step for each result: {results} in all. This is not the official rating.", { results: count(lines.length, "rated result") });
  const chart = { ...words.rating, title: _("{player}: rating over time", { player: player.player_name }), note, rows };
  return card(_("Rating over time"), h("p", note), mountChart(season, "rating", h("div"), chart, { withTable: false }));
}

/** A line of the ledger, with the digits that it takes to check it. */
function working(game) {
  const trimmed = (value) => format(value, ".4f").replace(/\D?0+$/, "");
  const sum = _("K {k} × (score {score} − expected {expected:.4f})", { k: trimmed(game.k), score: trimmed(game.score), expected: game.expected });
  const ratings = game.opponent_id && _("rated {own:.2f} against {other:.2f}", { own: game.rated_at, other: game.opponent_rated_at });
  return h("small.working", dotted(ratings, sum));
}

function gamesCard(season, player, games) {
  function against(game) {
    const [isForfeit, hasRinger] = ["forfeit", "ringer"].map((mark) => game.outcome.includes(mark));
    const faction = game.faction && _("opponent's faction: {faction}", game);
    const opponent = hasRinger ? game.opponent_name : link(season, "player", game.opponent_id, game.opponent_name);
    return [
      game.opponent_id ? opponent : game.outcome === "bye" ? _("Bye") : _("Rated by place"),
      h("small", dotted(day(game.date), link(season, "event", game.event.event_id, game.event.event_name))),
      h("small", dotted(isForfeit && _("forfeit"), hasRinger && _("with a ringer"), scenarioName(game.scenario), faction)),
      game.line && working(game),
    ];
  }
  function result(game) {
    const outcome = game.outcome.replace(/.*_/, "");
    return outcome in OUTCOMES && [h(`span.badge.${outcome}`, { title: _(OUTCOMES[outcome]) }, _(OUTCOMES[outcome])[0]),
      game.op != null && h("small", `${game.op}–${game.opponent_op}`)];
  }
  const columns = [
    { title: _("OP"), classes: "result", cell: result },
    { title: _("Against"), classes: "main", cell: against },
    { title: _("Rating"), classes: "n", cell: (game) => game.line && [signed(game.change, "+.2f"), h("small", format(game.rating, ".2f"))] },
  ];
  const how = [
    _("The latest game comes first. Each game changes the rating by K × (score − expected)."),
    _("K is the most that one game can change a rating, and depends on the event. The score is 1 for a win, ½ for a tie and 0 for a loss."),
    _("Expected is the score that the two ratings predict: 1 / (1 + 10^(gap / {scale})), where the gap is the opponent's rating minus the player's.", { scale: season.rating_scale }),
  ].join(" ");
  return games.length > 0 && h("section.card.ledger", h("h2", _("Games and ledger")), openingLine(player), h("p", how), table(season, "games", games, columns, Infinity),
    h("p.foot", _("Byes, forfeits and games against a ringer count in the standings. They do not count as wins or losses here, and they do not change the rating.")));
}

function eventsCard(season, events) {
  const name = (event) => [link(season, "event", event.event_id, event.event_name), h("small", dotted(day(event.start_date), event.faction, ...eventStates(event)))];
  return card(_("Events"), table(season, "events", events, [
    { title: _("Event"), classes: "main", cell: name },
    { title: _("Place"), classes: "n", cell: (event) => _("{place} of {players}", event) },
    { title: _("Rating"), classes: "n", cell: (event) => event.change != null && signed(event.change) },
  ], 8));
}

function strengthLine(season, player) {
  if (player.strength == null) return null;
  const strength = pageLink(season, "strength", _("strength"));
  const said = _("By our own estimate their {strength} is {value:.0f}, and very likely between {low:.0f} and {high:.0f}. In a ranking by strength, they would be #{rank}.", {
    strength, value: player.strength, low: player.strength_low, high: player.strength_high, rank: player.strength_rank,
  });
  return h("p.lead", said);
}

/** A player's games with all that player_games.sql leaves out of them. */
function completed(season, player, games, events) {
  const ratings = new Map(games.map((game) => [game.line, game.rating]));
  return games.map((game) => ({
    ...game,
    event: events[game.event],
    date: game.date ?? events[game.event].start_date,
    faction: season.names.faction[game.faction],
    scenario: season.names.scenario[game.scenario],
    rated_at: game.rated_at ?? ratings.get(game.line - 1) ?? startOf(season, player),
  }));
}

/** A player's rank, as a link to their row in that list. */
function rankLink(season, id, player, scope) {
  const query = new URLSearchParams(scope === "world" ? {} : { [scope]: player[scope] });
  query.set("player", id);
  return h("a", { href: `${href(season, "rankings")}?${query}` }, `#${player[`${scope}_rank`]}`);
}

async function playerPage(season, id) {
  const [found, career] = await Promise.all([loadRecord(season, "player", id), loadRecord(site, "careers", id)]);
  if (!found) return null;
  const [player] = found.player;
  const events = found.player_events;
  const games = completed(season, player, found.player_games, events);
  const names = new Map(games.map((game) => [game.opponent_id, game.opponent_name]));
  const opponents = found.player_opponents.map((row) => ({ ...row, id: row.name, name: names.get(row.name) }));
  const medals = new Map(found.player_medals.map((row) => [row.faction, MEDALS.includes(row.medal) ? _(row.medal) : row.medal]));
  const [total] = found.player_total;
  const rank = (scope, name) => player[`${scope}_rank`] && [name, rankLink(season, id, player, scope)];
  const honour = (row) => h("span.honour", dotted(HONOURS[row.honour](row.subject), season.closed_differs && _("at the closing"),
    row.provisional && (season.is_closed ? _("few games") : _("provisional"))));
  const faction = (row) => [link(season, "faction", row.name), medals.get(row.name) && h("small", _("Medal: {medal}", { medal: medals.get(row.name) }))];
  return [
    h("h1", player.player_name),
    h("p.lead", dotted(country(player.country), link(season, "faction", player.faction), player.pin !== player.player_name && player.pin && `PIN\u00a0${player.pin}`,
      count(events.length, "event"), player.rating == null ? _("not ranked") : _("peak {peak:.0f}", player))),
    h("p.chips", found.player_honours.map(honour)),
    tiles(
      player.rating != null && [player.provisional && !season.is_closed ? _("Rating, provisional") : _("Rating"), format(player.rating, ".0f")],
      rank("world", _("World, of {ranked:,}", player)),
      rank("region", regionName(player.region)),
      country(player.country) !== regionName(player.region) && rank("country", country(player.country)),
      rank("area", season.areas[player.area]),
      rank("club", player.club),
      total && [_("W–T–L"), record(total)],
      total && [_("Win rate"), format(total.win_rate, ".0%")]),
    strengthLine(season, player),
    h("div.columns",
      h("div", rulingsCard(season, found.player_rulings), ratingCard(season, player, games), gamesCard(season, player, games)),
      h("div",
        eventsCard(season, events),
        breakdown(season, _("Factions played"), found.player_factions, { key: "faction", title: _("Faction"), cell: faction }),
        breakdown(season, _("Head to head"), opponents, { key: "opponent", title: _("Against"), cell: (row) => link(season, "player", row.id, row.name) }),
        breakdown(season, _("Scenarios"), found.player_scenarios, { key: "scenario", title: _("Scenario"), link: "scenario" }),
        careerCard(season, id, career.careers))),
  ];
}
