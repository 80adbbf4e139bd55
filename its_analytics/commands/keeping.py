"""The commands for whoever keeps a ranking."""

from collections.abc import Mapping
from pathlib import Path

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import Problem
from its_analytics.warehouse.rows import Rows


def review(call: Call, out: Path | None, apply: Path | None) -> Answer[None]:
    from its_analytics.workspace import review as reviewing

    call.progress("Reading files")
    rows, problems = reviewing.review(call.folders, out, apply)
    return Answer(rows, None, problems)


def record_answers(call: Call, answers: Mapping[str, bool]) -> list[Problem]:
    """Records a yes or a no for each doubt, by the `id` that `review` gave it."""
    from its_analytics.workspace.review import record
    from its_analytics.workspace.review_files import Reply

    return record(call.folders, {doubt: Reply(answer) for doubt, answer in answers.items()})


def close(call: Call, season: str, again: bool) -> Answer[Path]:
    """Returns no rows, but the folder of the closed season."""
    from its_analytics.workspace.close import close_season

    call.migrate()
    folder, problems = close_season(call.folders, season, again, call.waiting)
    return Answer(Rows([], []), folder, problems)
