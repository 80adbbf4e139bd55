"""The statistics of factions and scenarios, for any selection of games."""

from its_analytics.queries.lookups import Lookup
from its_analytics.queries.selection import Selection
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.rows import Rows


def faction_rows(chosen: Selection, order: str = "adjusted_win_rate") -> Rows:
    reader = chosen.reader("faction_stats", "faction_strength")
    return reader.rows(query("factions", order=order), {"season": chosen.season})


def trend_rows(chosen: Selection, split: str) -> Rows:
    reader = chosen.reader("faction_trends", "monthly_strength")
    return reader.rows(query("trends"), {"season": chosen.season, "split": split})


def turn_rows(chosen: Selection) -> Rows:
    reader = chosen.reader("faction_strength", "faction_turn")
    return reader.rows(query("faction_parts", table="faction_turn", order="went_first DESC"), {"season": chosen.season})


def faction_scenario_rows(chosen: Selection) -> Rows:
    reader, order = chosen.reader("faction_strength", "faction_scenario"), "edge DESC NULLS LAST, scenario"
    return reader.rows(query("faction_parts", table="faction_scenario", order=order), {"season": chosen.season})


def first_turn_rows(chosen: Selection) -> Rows:
    """One row, unless there are no games."""
    return chosen.reader("first_turn_balance").rows("FROM first_turn_balance WHERE season = ?", [chosen.season])


def shift_rows(chosen: Selection) -> Rows:
    clearest_first = "flagged DESC, abs(difference) / (difference_high - difference_low) DESC, games DESC, faction"
    reader = chosen.reader("balance_shifts")
    return reader.rows(f"FROM balance_shifts WHERE season = ? ORDER BY {clearest_first}", [chosen.season])


def matchup_rows(chosen: Selection, faction: str | None = None) -> Rows:
    reader = chosen.reader("matchups", "adjusted_matchups")
    return reader.rows(query("matchups"), {"season": chosen.season, "faction": faction})


def scenario_rows(chosen: Selection, scenario: str | None = None) -> Rows:
    reader = chosen.reader("scenario_stats", "scenario_balance")
    return reader.rows(query("scenarios"), {"season": chosen.season, "name": scenario})


def kind_rows(chosen: Selection) -> Rows:
    reader = chosen.reader("scenario_stats", "scenario_kind_stats")
    return reader.rows("FROM scenario_kind_stats WHERE season = ?", [chosen.season])


def played_faction(chosen: Selection, text: str) -> str:
    """With `parents`, a sectorial stands for its parent."""
    groups = chosen.whole.column("SELECT DISTINCT faction FROM parent_faction_stats") if chosen.parents else []
    name = Lookup(chosen.whole).played("faction", text, chosen.seasons[-1], groups)
    parent = "SELECT parent_faction FROM factions WHERE faction = ?"
    return str(chosen.whole.column(parent, [name])[0]) if chosen.parents else name


def unit_rows(chosen: Selection, table: str = "unit_stats", faction: str | None = None) -> Rows:
    """Rows of unit_stats, unit_options or unit_trends. Across factions, the units with an edge come first."""
    orders = {
        "unit_stats": "flagged DESC, entries DESC, faction, unit" if not faction else "faction, share DESC, unit",
        "unit_options": "faction, unit, share DESC, option",
        "unit_trends": "faction, unit, month",
    }
    select = (
        f"FROM {table} WHERE season = $season AND ($faction IS NULL OR faction = $faction) ORDER BY {orders[table]}"
    )
    return chosen.reader(table).rows(select, {"season": chosen.season, "faction": faction})
