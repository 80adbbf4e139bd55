"""Facts from above a header or from a file's name fill what nothing else gives, and are checked against the rest."""

from collections import Counter

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.events import Group, Part
from its_analytics.ingest.parse.hints import use_hint
from its_analytics.ingest.sources import sheet_address

_FACTS = ("points", "tier", "country", "rounds")
_UNREAD = {"otm_tier": "points", "otm_unread": "extras"}


def _apply(group: Group, parts: list[Part], alone: bool, written: dict[str, set[object]], findings: Findings) -> None:
    """`parts` are those of one sheet, whose file holds this event `alone` or others too."""
    at = sheet_address(parts[0]["at"])
    for fact, hint in findings.sources.of(at).hints.items():
        about = {"fact": fact, "place": hint.place, "text": hint.text}
        if fact == "date" and parts[0].get("hinted"):
            use_hint(at, fact, hint.values[0], findings)
        elif fact == "date" and alone and "league" not in written["kind"]:
            if not any(group.dates[0] <= date <= group.dates[-1] for date in hint.values):
                findings.add("hint_differs", at, own=group.dates[0], **about)
        elif fact in _FACTS and written[fact]:
            if hint.values[0] not in written[fact]:
                findings.add("hint_differs", at, own=min(map(str, written[fact])), **about)
        elif fact in _FACTS and not (fact == "tier" and written["points"]):
            use_hint(at, fact, hint.values[0], findings)
            parts[0][fact] = hint.values[0]


def apply_hints(groups: list[Group], findings: Findings) -> None:
    events_in = Counter(file for group in groups for file in {part["file"] for part in group.parts})
    for group in groups:
        sheets: dict[int, list[Part]] = {}
        for part in group.parts:
            if findings.sources.of(part["at"]).hints:
                sheets.setdefault(sheet_address(part["at"]), []).append(part)
        if sheets:
            written = {
                fact: {each[fact] for each in (*group.listed, *group.parts)} - {None} for fact in (*_FACTS, "kind")
            }
            for parts in sheets.values():
                _apply(group, parts, events_in[parts[0]["file"]] == 1, written, findings)


def withdraw_supplied(groups: list[Group], findings: Findings) -> None:
    """Where the manager's file has a fact that we cannot read, giving it elsewhere ends the warning."""
    if findings.codes().isdisjoint(_UNREAD):
        return
    supplied = {
        (code, sheet_address(part["at"]))
        for group in groups
        for code, fact in _UNREAD.items()
        if any(each[fact] is not None for each in (*group.listed, *group.parts))
        for part in group.parts
    }
    findings.withdraw(lambda finding: (finding.code, sheet_address(finding.at or 0)) in supplied)
