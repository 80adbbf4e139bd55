"""Filling a new warehouse: each table from its SELECT, with its comments."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from its_analytics.errors import Problem, WarehouseError
from its_analytics.ingest.pipeline import Ingested
from its_analytics.warehouse.catalogue import (
    FOLDER,
    FORMAT_VERSION,
    MACROS,
    TABLES,
    VIEWS,
    comments,
    literal,
    sql,
)
from its_analytics.warehouse.connection import Connection, attach
from its_analytics.warehouse.fits import distinct, stage_fits
from its_analytics.warehouse.ledger import stage_ledger
from its_analytics.warehouse.stage import register, stage_accounts, stage_results
from its_analytics.warehouse.stage_rules import stage_factions, stage_rules


def begin(db: Connection, path: Path) -> None:
    """Attaches a new file as `its`, and opens the one transaction that fills it."""
    db.execute(f"SET temp_directory = {literal(path.with_name('spill').absolute())}")
    # Trying these on every column takes a fifth of the time to write, and saves a fifth of a small file.
    db.execute("SET disabled_compression_methods = 'fsst,alp,alprd,rle'")
    attach(db, path, "its", "STORAGE_VERSION 'v1.0.0'")  # so that DuckDB 1.x clients can open it
    db.execute("USE its; BEGIN")


def _comment(db: Connection, name: str, file: str) -> None:
    about, columns = comments(file)
    statements = [f"COMMENT ON {'VIEW' if name in VIEWS else 'TABLE'} {name} IS {literal(about)}"]
    statements += [
        f'COMMENT ON COLUMN {name}."{column}" IS {literal(columns[column])}' for column in db.table(name).columns
    ]
    db.execute(";".join(statements))


def _create(db: Connection, name: str) -> None:
    select = sql(name)
    macro, parameters = MACROS.get(name, (None, ""))
    filters_the_table = (FOLDER / "macros" / f"{macro}.sql").exists()
    if macro and not filters_the_table:
        db.execute(f"CREATE MACRO {macro}({parameters}) AS TABLE {select}")
        select = f"FROM {macro}({'' if ':=' in parameters else 'NULL'})"
    db.execute(f"CREATE {'VIEW' if name in VIEWS else 'TABLE'} {name} AS {select}")
    _comment(db, name, name)


def _create_filters(db: Connection) -> None:
    for table in ("events", "results", "standings"):
        macro, parameters = MACROS[table]
        db.execute(f"CREATE MACRO {macro}({parameters}) AS TABLE {sql(f'macros/{macro}')}")


def create_tables(db: Connection, data: Ingested) -> None:
    """All public tables but `problems` and `source_files`."""
    rules = data.context.rules
    stage = stage_results(data) | stage_rules(rules)
    stage["factions"] = stage_factions(rules, distinct(stage["results"]["faction"], stage["placings"]["faction"]))
    register(db, stage)
    db.execute(sql("macros/scalars"))
    with ThreadPoolExecutor(1) as other_core:
        fits = other_core.submit(stage_fits, stage)
        for name in TABLES[: TABLES.index("source_files")]:
            if name == "rating_changes":
                _create_filters(db)
                del stage["results"]  # the largest frame makes room for the ledger
                unrated = [row[0] for row in db.execute("SELECT event_id FROM events WHERE NOT is_rated").fetchall()]
                stage["ledger"] = stage_ledger(stage, rules, unrated)
                register(db, stage)
            elif name == "faction_strength":
                register(db, fits.result())
            _create(db, name)
    stage.clear()  # before the file is written


def create_accounts(db: Connection, data: Ingested, problems: list[Problem]) -> None:
    register(db, stage_accounts(data, problems))
    for name in TABLES[TABLES.index("source_files") :]:
        _create(db, name)


def create_internal(db: Connection, fingerprint: str, has_old: bool) -> None:
    """What the commands need beside the public tables. With `has_old`, the last warehouse is attached as `old`."""
    db.execute("CREATE SCHEMA internal")
    db.execute(
        "CREATE TABLE internal.build AS "
        f"{sql('build', version=str(FORMAT_VERSION), fingerprint=literal(fingerprint), first=str(not has_old))}"
    )
    old = "old" if has_old else "its"
    changes = sql(
        "changes", old=old, old_events=sql("event_digests", db=old), new_events=sql("event_digests", db="its")
    )
    db.execute(f"CREATE TABLE internal.changes AS FROM ({changes}) {'' if has_old else 'LIMIT 0'}")
    for name in ("build", "changes"):
        _comment(db, f"internal.{name}", name)


def check_invariants(db: Connection) -> None:
    if broken := [row[0] for row in db.execute(sql("invariants")).fetchall()]:
        raise WarehouseError(
            f"The new warehouse fails its own checks ({'; '.join(broken)}), so the old one stays. "
            "This is a fault of its-analytics, not of your files: please report it."
        )
