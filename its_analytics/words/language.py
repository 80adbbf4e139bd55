"""The language in which words and numbers come out: plain English, unless a page or a chart is being written."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français"}
CATALOGUES = Path(__file__).with_name("locale")


class Language(NamedTuple):
    code: str
    messages: Mapping[str, Sequence[str]]  # by the English text: its translation, or its singular and plural
    plural_form: Callable[[float], str]
    months: Sequence[str]
    symbols: Mapping[str, str]  # what stands for each sign of an English number

    def text(self, english: str) -> str:
        return self.messages.get(english, [english])[0]

    def plural(self, one: str, many: str, number: float) -> str:
        forms = self.messages.get(one, (one, many))
        return forms[0] if self.plural_form(number) == "one" else forms[1]

    def number(self, value: float, spec: str) -> str:
        """Python's format, in which a figure that rounds to nothing has no sign."""
        text = format(value, spec)
        if not text.strip("+-0.%"):
            text = text.lstrip("+-")
        return "".join([self.symbols.get(sign, sign) for sign in text]) if self.symbols else text

    def month(self, day: dt.date) -> str:
        return f"{self.months[day.month - 1]} {day.year}"

    def day(self, day: dt.date) -> str:
        return f"{day.day} {self.month(day)}"


_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_PLAIN = Language("", {}, lambda number: "one" if number == 1 else "other", _MONTHS, {})
_spoken = ContextVar("language", default=_PLAIN)
language = _spoken.get


def _translations(code: str) -> dict[str, list[str]]:
    """The complete translations in a language's catalogue, by their English singular."""
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, code)
    messages = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
        if english and forms and all(forms):
            messages[english] = forms
    return messages


@cache
def load(code: str) -> Language:
    from babel import Locale

    locale = Locale(code)
    messages = {} if code == "en" else _translations(code)
    signs = locale.number_symbols["latn"]
    months = locale.months["format"]["abbreviated"]
    symbols = {".": signs["decimal"], ",": signs["group"], "-": "−", "%": locale.percent_formats[None].suffix[0]}
    return Language(code, messages, locale.plural_form, [months[n] for n in range(1, 13)], symbols)


@contextmanager
def speaking(code: str) -> Iterator[Language]:
    """Makes that language the current one, which `language()` gives, within the block."""
    token = _spoken.set(load(code))
    try:
        yield language()
    finally:
        _spoken.reset(token)
