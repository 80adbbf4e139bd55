"""Jinja, with users' text escaped and ours translated."""

import datetime as dt
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from its_analytics.words import N_, count, fill
from its_analytics.words.language import language


def _escaped(value: Any) -> Any:
    if isinstance(value, list):
        return [_escaped(each) for each in value]
    return escape(value) if isinstance(value, str) else value


def _markup(template: str, fields: dict[str, Any]) -> Markup:
    """A field may be markup itself, such as a link."""
    return Markup(fill(str(escape(template)), {name: _escaped(value) for name, value in fields.items()}))


def _gettext(english: str, /, **fields: Any) -> Markup:
    return _markup(language().text(english), fields)


def _ngettext(one: str, many: str, n: int, /, **fields: Any) -> Markup:
    return _markup(language().plural(one, many, n), fields | {"n": n})


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"_": _gettext, "ngettext": _ngettext, "N_": N_, "count": count, "language": language}
    environment.filters["day"] = lambda day: language().day(dt.date.fromisoformat(str(day)))
    environment.filters["fmt"] = lambda value, spec: "–" if value is None else language().number(value, spec)
    environment.filters["sentence"] = lambda text: f"{str(text)[:1].upper()}{str(text)[1:]}."
    return environment
