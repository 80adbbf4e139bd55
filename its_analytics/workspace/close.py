"""Closing a season: its final lists and honours, with the checksums of what they came from."""

import hashlib
import json
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import CLOSED_RECORD, Folders, file_name, write_whole
from its_analytics.version import __version__
from its_analytics.warehouse.closed import LIST
from its_analytics.warehouse.export import write_csv, write_lists
from its_analytics.warehouse.reader import Reader
from its_analytics.workspace import Tell
from its_analytics.workspace.build import build_locked
from its_analytics.workspace.lock import locked
from its_analytics.workspace.stamp import Inputs

_FORMAT_VERSION = 1


def close_season(folders: Folders, wanted: str, again: bool, tell: Tell) -> tuple[Path, list[str]]:
    """Builds first, so that the lists are those of the files as they are. Gives the folder, and unfinished events."""
    with locked(folders, tell):
        build_locked(folders, Inputs(folders, skip_invalid=False))
        with Reader(folders) as reader:
            season = reader.season(wanted)
            out = folders.closed / file_name(season)
            if (out / CLOSED_RECORD).exists() and not again:
                raise InputError(f"Season {season} is already closed, in {out}. --again replaces its lists.")
            written = write_lists(reader, season, out)
            for table in ("honours", "faction_ranks"):
                written.append(out / f"{table}.csv")
                write_csv(reader.frame(*reader.select(table, season)), written[-1])
            rules = reader.column("SELECT rules FROM internal.rules WHERE season = ?", [season])[0].encode()
            record = {
                "format_version": _FORMAT_VERSION,
                "its_analytics": __version__,
                "season": season,
                "simulated": reader.simulated(),
                "rules_sha256": hashlib.sha256(rules).hexdigest(),
                "rules": json.loads(rules),
                "inputs": dict(reader.rows("SELECT file, sha256 FROM source_files WHERE role <> 'passed over'").rows),
                "outputs": {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in written},
                "list": reader.rows(LIST, [season]).rows,
            }
            # Last, as it is what closes the season.
            write_whole(out / CLOSED_RECORD, json.dumps(record, ensure_ascii=False, indent=1))
            return out, reader.column("SELECT event_name FROM events WHERE season = ? AND NOT is_final", [season])
