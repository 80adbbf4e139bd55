"""The catalogue of what we tell users about their data. Code gives a code and fields; the sentences stand here.

problems/ holds every problem, in a file for each stage. phrases.toml holds the verdicts, the audit's details and
smaller pieces. The texts of pages and charts stand where they are used, in `gettext`. locale/ translates those, and the
phrases that they show.

A problem's code is its table's name. Code decides on that, and never on its words. The table has these keys:

    severity       error, warning or note
    outcome        sure: we act. game waits, event waits: that is held until a ruling or a correction. refused: an error
    message, fix   what is wrong, and how to put it right
    why.REASON     the words for {why}, where one problem has several reasons; it is raised with why="REASON"
    fixes.REASON   the fix for one reason, in place of `fix`
    question       makes it a doubt, which `its review` asks
    value          the field that stands in the `value` column of the table `problems`
    published_as   the `code` in that table, if it is another
    left_out       it accounts for a row that was read but not loaded
    whole_event    with --skip-invalid, this error holds a whole league, and not only its row
    excuses_errors the row is damaged, so its errors count only once a ruling keeps it

Fields stand in braces, as in Python. {there} is another row, given by its address. There are a few more formats:

    {n:#game}             "1 game", "2,000 games"
    {names}, {names:or}   a list, joined as [list] of phrases.toml says
    {x:csv}, {x:toml}     quoted as a CSV cell, if need be; as a TOML value
    {x:@quantity}         x's phrase in the table [quantity] of phrases.toml
    {x:?hint}             the phrase `hint` in [optional], or nothing if x is None
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from its_analytics.errors import Problem
from its_analytics.text import nearest
from its_analytics.words.language import language


@cache
def catalogue(name: str) -> dict[str, dict[str, Any]]:
    import tomllib  # late, as most commands have nothing to put into words

    folder = Path(__file__).with_name(name)
    paths = sorted(folder.glob("*.toml")) if folder.is_dir() else [folder.with_suffix(".toml")]
    return tomllib.loads("\n".join(path.read_text(encoding="utf-8") for path in paths))


def _field(value: Any, spec: str) -> str:
    """Python's formats, and the few more that are described above."""
    if spec.startswith("#"):
        return count(value, spec[1:])
    if spec.startswith("@"):
        return phrase(spec[1:], value)
    if spec.startswith("?"):
        return "" if value is None else phrase("optional", spec[1:], value=value)
    if spec == "csv":
        return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else str(value)
    if spec == "repr":
        return repr(value)
    if spec == "toml":
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list | tuple):
        return phrase("list", spec or "comma").join(map(str, value))
    return language().number(value, spec) if spec and isinstance(value, int | float) else format(value, spec)


@cache
def _parts(template: str) -> list[tuple[str, str | None, str]]:
    return [(text, name, spec or "") for text, name, spec, _ in Formatter().parse(template)]


def fields_in(template: str) -> set[str]:
    return {name for _, name, _ in _parts(template) if name}


def fill(template: str, fields: Mapping[str, Any]) -> str:
    return "".join([text + _field(fields[name], spec) if name else text for text, name, spec in _parts(template)])


def gettext(english: str, /, **fields: Any) -> str:
    return fill(language().text(english), fields)


def ngettext(one: str, many: str, n: int, /, **fields: Any) -> str:
    return fill(language().plural(one, many, n), fields | {"n": n})


def N_(english: str) -> str:
    """Marks a text for the catalogues. It is translated where it is shown."""
    return english


def count(n: int, noun: str) -> str:
    return ngettext(f"{{n:,}} {noun}", f"{{n:,}} {noun}s", n)


def phrase(table: str, code: str, /, **fields: Any) -> str:
    return gettext(catalogue("phrases")[table][code], **fields)


def said(table: str, code: str, fields: Mapping[str, Any]) -> tuple[str, str]:
    """A phrase; and as JSON, what `say_again` needs to put it into another language."""
    used = {name: fields[name] for name in sorted(fields_in(catalogue("phrases")[table][code]))}
    return phrase(table, code, **used), json.dumps([table, code, used])


def say_again(recipe: str) -> str:
    table, code, fields = json.loads(recipe)
    return phrase(table, code, **fields)


def problem(code: str, /, **fields: Any) -> Problem:
    """The problem in words. It does not yet say where it is."""
    entry = catalogue("problems")[code]
    value, fix = fields.get(entry.get("value", "")), entry.get("fix", "")
    if "why" in entry:
        fix = entry.get("fixes", {}).get(fields["why"], fix)
        fields["why"] = fill(entry["why"][fields["why"]], fields)
    return Problem(
        severity=entry["severity"],
        code=fill(entry.get("published_as", code), fields),
        message=fill(entry["message"], fields),
        fix=fill(fix, fields),
        value=None if value is None else str(value),
    )


@cache
def fields_of(code: str, why: str | None = None) -> frozenset[str]:
    """The names of the fields that a problem's words use, for that reason."""
    entry = catalogue("problems")[code]
    templates = [entry.get(part, "") for part in ("message", "fix", "question", "published_as")]
    templates += [entry.get(part, {}).get(why, "") for part in ("why", "fixes")]
    names = fields_in(" ".join(templates))
    return frozenset(name for name in (*names, entry.get("value")) if name)


def suggest(name: str | None) -> str:
    """A sentence to append to a message, or nothing."""
    return fill("{near:?hint}", {"near": name})


def did_you_mean(text: str, names: Iterable[str]) -> str:
    return suggest(nearest(text, names))


def question(code: str, /, **fields: Any) -> str:
    entry = catalogue("problems")[code]
    if "why" in entry:
        fields["why"] = fill(entry["why"][fields["why"]], fields)
    return fill(entry["question"], fields)


def is_harmless_doubt(problem: Problem) -> bool:
    """Whether `its review` asks about it, although nothing waits."""
    entry = catalogue("problems").get(problem.code, {})
    return "question" in entry and entry["outcome"] == "sure"


def waiting(games: int, events: int) -> list[Problem]:
    """The warning that so many games are held, if any are."""
    return [problem("waiting", games=games, events=events)] if games else []
