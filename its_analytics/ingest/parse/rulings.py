"""rulings.csv to rulings. Whether each one matches anything is for identify/ to say."""

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.lists import RULING_LIST, headers_with, read_list
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.rulings import BYE, COPY_OF, GAME, LEAGUE, Ruling
from its_analytics.ingest.sources import Sources
from its_analytics.rules.load import Rules
from its_analytics.text import fold

# For each ruling, the sets of columns of which one must be filled.
_NEEDS = {
    "same": (("player", "other"), ("event", "value"), ("player", "value")),
    "different": (("player", "other"), ("event", "date"), ("event", "player"), ("value",)),
    "keep": (("event",), ("player",), ("value",)),
    "annul": (("event",),),
    "ban": (("player",),),
    "decline": (("player",),),
    "ringer": (("event", "player"),),
    "penalty": (("event", "player", "value"),),
}


def _is_complete(ruling: Ruling, findings: Findings) -> bool:
    kind, at = ruling.ruling, ruling.at
    if kind not in _NEEDS:
        findings.add("unknown_ruling", at, text=kind, choices=list(_NEEDS))
    elif not any(all(getattr(ruling, name) for name in names) for names in _NEEDS[kind]):
        blank = [name for name in _NEEDS[kind][0] if not getattr(ruling, name)]
        findings.add("ruling_incomplete", at, kind=kind, columns=blank)
    elif kind == "annul" and (ruling.round or ruling.other) and not ruling.player:
        findings.add("ruling_incomplete", at, kind=kind, columns=["player"])
    elif kind in ("annul", "ban", "decline", "ringer") and ruling.value:
        findings.add("ruling_with_value", at, kind=kind, text=ruling.value)
    elif kind == "penalty":
        try:
            if values.small(ruling.value or "") is None:
                raise values.BadValue("not_whole")
        except values.BadValue as fault:
            findings.add(fault.code, at, column="value", quantity="value", text=ruling.value, **fault.fields)
    return at not in findings.failed


def _in_lower_case(ruling: Ruling) -> Ruling:
    """People type our keywords with capitals too, as in `Same` and `Copy of Cup`. A name keeps its spelling."""
    kind, value = fold(ruling.ruling or ""), " ".join((ruling.value or "").split())
    if kind == "same" and fold(value) in (LEAGUE, GAME, BYE):
        return ruling._replace(ruling=kind, value=fold(value))
    if kind == "same" and value.lower().startswith(COPY_OF):
        return ruling._replace(ruling=kind, value=COPY_OF + value[len(COPY_OF) :])
    return ruling.as_(kind)


def read_rulings(
    files: list[RawFile], rules: Rules, order: DateOrder | None, sources: Sources, findings: Findings
) -> list[Ruling]:
    if not files:
        return []
    rows = read_list(files, RULING_LIST, headers_with("ruling", "other", "value", "reason"), sources, findings)
    rulings = [
        _in_lower_case(Ruling(**row))
        for row in type_columns(rows, rules, {}, order, findings).to_dicts()
        if sum(cell is not None for cell in row.values()) > 1
    ]
    return [ruling for ruling in rulings if _is_complete(ruling, findings)]
