"""Factions and scenarios, from what was written to their English names."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import look_up
from its_analytics.names.vocabulary import TOML, Aliases, word_set
from its_analytics.rules.load import Rules
from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.rules.season import Season
from its_analytics.text import best_spelling, nearest, term, words

_SUGGESTIONS = 200  # past this many unknown names, suggestions help nobody and cost time


class Names:
    def __init__(self, rules: Rules, aliases: Aliases) -> None:
        self.rules = rules
        self.own = {
            kind: {term(a): name for a, name in aliases.get(kind, {}).items()} for kind in ("faction", "scenario")
        }
        self.armies: dict[str, list[dict[str, str]]] = defaultdict(list)
        for army in reference("factions"):
            spellings = [army["name"], *filter(None, army["aliases"].split("|"))]
            if army["kind"] == "vanilla":
                spellings += [
                    s for word in word_set("vanilla") for name in spellings for s in (word + name, name + word)
                ]
            for key in {*map(term, spellings), army["army_id"]}:
                self.armies[key].append(army)
        spellings_of = {
            row["scenario"]: [row["name_es"], *row["name_fr"].split("|")] for row in reference("scenarios")[::-1]
        }
        self.scenarios = {
            self._bare(spelling): name
            for name, others in spellings_of.items()
            for spelling in filter(None, (name, *others, *TOML["scenario"].get(name, ())))
        }
        self._seasons: dict[tuple[str, str], dict[str, str]] = {}

    @staticmethod
    def _bare(scenario: str) -> str:
        return term(
            " ".join(word for word in words(scenario) if word not in ("the", "la", "l", "le", "el")) or scenario
        )

    def _of_season(self, kind: str, season: Season) -> dict[str, str]:
        if (kind, season.id) not in self._seasons:
            names = season.factions if kind == "faction" else season.scenarios
            settled = {term(a): name for a, name in season.faction_names.items()} if kind == "faction" else {}
            self._seasons[kind, season.id] = settled | {term(name): name for name in names}
        return self._seasons[kind, season.id]

    def faction(self, text: str, season: Season, edition: str | None) -> str | None:
        text = self.own["faction"].get(term(text), text)
        key = term(text.removesuffix(".0").removesuffix(",0"))
        if own := self._of_season("faction", season).get(key):
            return own
        armies = self.armies.get(key, [])
        fitting = [army for army in armies if edition in army["editions"].split("|")] or armies
        return fitting[-1]["name"] if fitting else None

    def scenario(self, text: str, season: Season, edition: str | None = None) -> str | None:
        text = self.own["scenario"].get(term(text), text)
        return self._of_season("scenario", season).get(term(text)) or self.scenarios.get(self._bare(text))

    def known(self, kind: str, season: Season) -> Iterable[str]:
        if kind == "faction":
            return [
                *season.factions,
                *(
                    name
                    for army in reference("factions")
                    for name in (army["name"], *army["aliases"].split("|"))
                    if name
                ),
            ]
        return [row["scenario"] for row in listed_scenarios(season)]


def _resolve(rows: pl.DataFrame, kind: str, columns: list[str], names: Names, log: Log) -> pl.DataFrame:
    """An unknown name is kept, in its commonest spelling, with one warning."""
    find: Callable[[str, Season, str | None], str | None] = getattr(names, kind)
    keys = ["season", "edition"]
    written = pl.concat(rows.select(*keys, "at", text=column) for column in columns).drop_nulls("text")
    written = written.group_by(*keys, "text").agg(pl.min("at"), uses=pl.len()).sort("at", "text")
    found, unknown, first = [], dict[str, dict[str, int]](), dict[str, tuple[int, Season]]()
    for season_id, edition, text, at, uses in written.iter_rows():
        season = names.rules.seasons[season_id]
        found.append(find(text, season, edition))
        if not found[-1]:
            kept = " ".join(names.own[kind].get(term(text), text).split())
            spellings = unknown.setdefault(term(kept), {})
            spellings[kept] = spellings.get(kept, 0) + uses
            first.setdefault(term(kept), (at, season))
    for n, (key, (at, season)) in enumerate(first.items()):
        text = best_spelling(unknown[key])
        near = nearest(text, names.known(kind, season), cutoff=0) if n < _SUGGESTIONS else None
        hint = f' The nearest known one is "{find(near, season, season.edition(season.end))}".' if near else ""
        fix = f"Correct it, give it an alias in aliases.csv, or list it under `{kind}s` in a season file."
        log.add(
            at,
            Problem(
                "warning",
                f"unknown_{kind}",
                f'The {kind} "{text}" is not known, and is kept as written.{hint}',
                fix,
                value=text,
            ),
        )
    chosen = [
        name or best_spelling(unknown[term(names.own[kind].get(term(text), text))])
        for name, text in zip(found, written["text"], strict=True)
    ]
    table = written.select(*keys, "text", name=pl.Series(chosen, dtype=pl.String))
    if table.select((pl.col("text") == pl.col("name")).all()).item():
        return rows
    for column in columns:
        rows = look_up(rows, table.rename({"text": column}), *keys, column)
        rows = rows.with_columns(pl.col("name").alias(column)).drop("name")
    return rows


def resolve_names(
    rows: pl.DataFrame, events: pl.DataFrame, names: Names, log: Log
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows with English names, and the events with the extras that their scenarios imply."""
    seasons = names.rules.seasons
    facts = [
        (
            n,
            seasons[season].edition(date),
            planned,
            next(
                (
                    seasons[season].extras[e].every_round
                    for e in extras
                    if e in seasons[season].extras and seasons[season].extras[e].every_round
                ),
                None,
            ),
        )
        for n, season, date, planned, extras in events.select(
            "event_n", "season", "start_date", "scenarios", "extras"
        ).iter_rows()
    ]
    schema = {"event_n": pl.Int32, "edition": pl.String, "planned": pl.String, "every_round": pl.String}
    rows = look_up(rows, pl.DataFrame(facts, schema=schema, orient="row"), "event_n")
    if rows["planned"].is_not_null().any() or rows["every_round"].is_not_null().any():
        planned = pl.when(pl.col("round").is_not_null()).then(
            pl.col("planned").str.split("|").list.get(pl.col("round") - 1, null_on_oob=True)
        )
        rows = rows.with_columns(
            scenario=pl.coalesce("scenario", planned.str.strip_chars().replace(["", "-"], None), "every_round")
        )
    rows = _resolve(rows, "faction", ["faction_1", "faction_2"], names, log)
    rows = _resolve(rows, "scenario", ["scenario"], names, log).drop("edition", "planned", "every_round")

    implying = [
        (s.id, scenario, name)
        for s in seasons.values()
        for name, extra in s.extras.items()
        for scenario in (*extra.scenarios, extra.every_round)
        if scenario
    ]
    implied = rows.select("event_n", "season", "scenario").join(
        pl.DataFrame(implying, schema=dict.fromkeys(("season", "scenario", "implied"), pl.String), orient="row"),
        on=["season", "scenario"],
    )
    if implied.height:
        events = events.join(
            implied.group_by("event_n").agg(pl.col("implied").unique()),
            on="event_n",
            how="left",
            maintain_order="left",
        )
        events = events.with_columns(pl.col("extras").list.set_union(pl.col("implied").fill_null([])).list.sort()).drop(
            "implied"
        )
    return rows, events
