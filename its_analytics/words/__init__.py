"""The catalogue of what we tell users about their data. Code gives a code and fields; the sentences stand here.

problems.toml holds every problem, and phrases.toml the verdicts, the audit's details and smaller pieces.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from its_analytics.errors import Problem
from its_analytics.text import count, nearest


@cache
def catalogue(name: str) -> dict[str, dict[str, Any]]:
    import tomllib  # late, as most commands have nothing to put into words

    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


class _Filler(Formatter):
    """Python's format strings, and the few specs more that problems.toml describes."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return count(value, format_spec[1:])
        if format_spec.startswith("@"):
            return phrase(format_spec[1:], value)
        if format_spec.startswith("?"):
            return "" if value is None else phrase("optional", format_spec[1:], value=value)
        if format_spec == "csv":
            return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else str(value)
        if format_spec == "toml":
            return json.dumps(value, ensure_ascii=False)
        if isinstance(value, list | tuple):
            return phrase("list", format_spec or "comma").join(map(str, value))
        return format(value, format_spec)


def _fill(template: str, fields: Mapping[str, Any]) -> str:
    return _Filler().vformat(template, (), fields) if "{" in template else template


def phrase(table: str, code: str, /, **fields: Any) -> str:
    return _fill(catalogue("phrases")[table][code], fields)


def problem(code: str, /, **fields: Any) -> Problem:
    """The problem in words. It does not yet say where it is."""
    entry = catalogue("problems")[code]
    value = fields.get(entry.get("value", ""))
    return Problem(
        severity=entry["severity"],
        code=_fill(entry.get("published_as", code), fields),
        message=_fill(entry["message"], fields),
        fix=_fill(entry.get("fix", ""), fields),
        value=None if value is None else str(value),
    )


@cache
def fields_of(code: str) -> frozenset[str]:
    """The names of the fields that a problem's words use."""
    entry = catalogue("problems")[code]
    templates = " ".join(entry.get(part, "") for part in ("message", "fix", "published_as"))
    names = [name for _, name, _, _ in Formatter().parse(templates)]
    return frozenset(name for name in (*names, entry.get("value")) if name)


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    return _fill("{near:?hint}", {"near": nearest(text, names)})


def question(code: str, /, **fields: Any) -> str:
    return _fill(catalogue("problems")[code]["question"], fields)


def is_doubt(problem: Problem) -> bool:
    return "question" in catalogue("problems").get(problem.code, {})
