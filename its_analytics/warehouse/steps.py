"""The steps that fill a warehouse from ingested results. STEPS, at the end, gives their order."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from its_analytics.arrays import load_solvers
from its_analytics.database import Connection
from its_analytics.errors import Problem
from its_analytics.ingest.ingested import Ingested
from its_analytics.warehouse import catalogue
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.closed import read_closed
from its_analytics.warehouse.coded import distinct
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.create import create_macro, create_table
from its_analytics.warehouse.fits import ToFit, fit_seasons, games_to_fit, regions_of_players
from its_analytics.warehouse.ledger import stage_ledger
from its_analytics.warehouse.seats import allot_seats
from its_analytics.warehouse.stage import Stage, stage_accounts, stage_results
from its_analytics.warehouse.stage_rules import frame, stage_factions, stage_rules
from its_analytics.warehouse.stage_uncounted import stage_held, stage_pairings
from its_analytics.words import said


@dataclass
class Filling:
    """What the steps share."""

    db: Connection
    data: Ingested
    closed: Sequence[Path]  # the records of closed seasons
    fitting_thread: ThreadPoolExecutor
    problems: list[Problem]
    staged: Stage = field(default_factory=dict)
    fits: list[Future[Stage]] = field(default_factory=list)
    to_fit: ToFit = field(init=False)

    def stage(self, frames: Stage) -> None:
        """Lets the SQL read each frame as stage_NAME, for as long as it stays in `staged`."""
        self.staged |= frames
        register(self.db, self.staged, frames)

    def start_fit(self, names: Sequence[str], regions: pl.DataFrame | None = None) -> None:
        self.fits.append(self.fitting_thread.submit(fit_seasons, self.to_fit, names, regions))


Step = Callable[[Filling], None]


def tables(names: Sequence[str]) -> Step:
    def create_tables(filling: Filling) -> None:
        for name in names:
            create_table(filling.db, name)

    return create_tables


def start_loading_solvers(filling: Filling) -> None:
    filling.fitting_thread.submit(load_solvers)


def stage_inputs(filling: Filling) -> None:
    rules, results = filling.data.context.rules, stage_results(filling.data)
    played = distinct(results["results"]["faction"], results["placings"]["faction"])
    filling.stage({"pairings": stage_pairings(filling.data), "held": stage_held(filling.data)})
    filling.stage(results | stage_rules(rules) | {"factions": stage_factions(rules, played)})


def create_scalar_macros(filling: Filling) -> None:
    filling.db.execute(sql("macros/scalars"))


def create_ruled_tables(filling: Filling) -> None:
    filling.db.execute("CREATE SCHEMA internal")
    create_table(filling.db, "internal.ruled")
    create_table(filling.db, "internal.annulled_games")


def start_balance_fit(filling: Filling) -> None:
    filling.to_fit = games_to_fit(filling.db)
    filling.start_fit(catalogue.BALANCE_FITS)


def start_skill_fit(filling: Filling) -> None:
    filling.start_fit(catalogue.SKILL_FITS, regions_of_players(filling.db))
    del filling.to_fit


def find_breaches(filling: Filling) -> None:
    """Runs the audit's rules, and puts what each finds into words. A rule may name another `wording` than its own."""
    rules = sorted(path.stem for path in (catalogue.FOLDER / "audit").glob("*.sql"))
    selects = [f"SELECT event_n, '{rule}', to_json(found) FROM ({sql(f'audit/{rule}')}) found" for rule in rules]
    breaches = []
    for event, rule, text in filling.db.execute(sql("breaches", rules=" UNION ALL ".join(selects))).fetchall():
        fields = json.loads(text)
        breaches.append((event, rule, *said("audit", fields.get("wording") or rule, fields)))
    filling.stage({"breaches": frame(breaches, event_n=int, rule=str, detail=str, recipe=str)})
    create_table(filling.db, "internal.sentences")


def create_filter_macros(filling: Filling) -> None:
    for macro in catalogue.FILTER_MACROS:
        create_macro(filling.db, macro, sql(f"macros/{macro.name}"))


def rate(filling: Filling) -> None:
    """Makes the ledger. The three largest frames are each freed as soon as possible, as memory peaks here."""
    del filling.staged["results"]
    unrated = [row[0] for row in filling.db.execute("SELECT event_id FROM events WHERE NOT is_rated").fetchall()]
    filling.stage(stage_ledger(filling.staged, filling.data, unrated))
    del filling.staged["games"]
    create_table(filling.db, catalogue.LEDGER)
    del filling.staged["ledger"]
    filling.db.execute(sql("ratings_of_results"))


def write_tables_so_far(filling: Filling) -> None:
    filling.db.execute("COMMIT; CHECKPOINT; BEGIN")


def await_fits(filling: Filling) -> None:
    for fit in filling.fits:
        filling.stage(fit.result())


def compare_closed(filling: Filling) -> None:
    problems, honours = read_closed(filling.db, filling.closed, filling.data)
    filling.problems += problems
    filling.stage({"closed_honours": honours})


def fill_seats(filling: Filling) -> None:
    filling.stage({"qualifiers": allot_seats(filling.db, filling.data.context.rules)})
    create_table(filling.db, catalogue.QUALIFIERS)


def stage_files_and_problems(filling: Filling) -> None:
    filling.stage(stage_accounts(filling.data, filling.problems))


STEPS: tuple[Step, ...] = (
    start_loading_solvers,
    stage_inputs,
    create_scalar_macros,
    tables(catalogue.REFERENCE_TABLES),
    tables(catalogue.RESULT_TABLES),
    create_ruled_tables,
    find_breaches,
    tables(catalogue.EVENT_TABLES),
    rate,
    start_balance_fit,
    create_filter_macros,
    tables(catalogue.RATING_TABLES),
    start_skill_fit,
    tables(catalogue.RAW_STATISTICS),
    tables(catalogue.HONOUR_TABLES),
    compare_closed,
    stage_files_and_problems,
    tables(catalogue.ACCOUNT_TABLES),
    fill_seats,
    write_tables_so_far,
    await_fits,  # as late as can be, so that the fits run beside all the other SQL and the writing
    tables(catalogue.BALANCE_TABLES),
)


def fill(db: Connection, data: Ingested, closed: Sequence[Path] = ()) -> list[Problem]:
    """Makes every public table and macro, and gives the build's problems."""
    db.execute("BEGIN")
    with ThreadPoolExecutor(1) as fitting_thread:
        filling = Filling(db, data, closed, fitting_thread, data.problems)
        for step in STEPS:
            step(filling)
    db.execute("COMMIT")
    filling.staged.clear()  # before the rest of the file is written
    return filling.problems
