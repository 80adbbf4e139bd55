// What the keeper has decided, and what waits for a decision.

const rulingsCard = (season, rows, title = _("Rulings")) => rows.length > 0 &&
  card(title, h("ul", rows.map((row) => h("li", sentence(season, row.summary), row.reason && h("small", row.reason)))));

/** A notice for each banned player. More than three are folded away. */
function banNotices(season, bans) {
  const notices = bans.map((ban) => h("p.notice", sentence(season, ban.summaries[0]), " ", link(season, "player", ban.player_id, _("See the ruling."))));
  return bans.length > 3 ? [folded("bans", _("{n} players are banned from the rankings.", { n: bans.length }), () => h("div", notices))] : notices;
}

const heldNotice = (games) => games > 0 && h("p.notice",
  ngettext("{n:,} game waits to be checked, and does not count yet.", "{n:,} games wait to be checked, and do not count yet.", games));

function closedNotice(season) {
  const links = { honours: pageLink(season, "honours", _("honours")) };
  if (!season.closed_differs) return season.is_closed && h("p.notice", _("This season is closed. Its winners are among the {honours}.", links));
  return h("p.notice", _("This season is closed, and its results have changed since. These figures follow the data as it is now; the {honours} are those of the closing.", links));
}
