"""The names of months and weekdays in English, Spanish and French, from Babel."""

from collections import defaultdict
from functools import cache

from its_analytics.text import fold

_LOCALES = ("en", "es", "es_UY", "fr")  # in Uruguay, September is setiembre


def _abbreviations(name: str) -> list[str]:
    """The folded name, and each start of it that has three letters or more."""
    name = fold(name)
    return [name[:length] for length in range(3, len(name) + 1)]


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    meant = defaultdict(set)
    for locale in _LOCALES:
        for number, name in get_month_names(locale=locale).items():
            for word in _abbreviations(name):
                meant[word].add(number)
    return {word: numbers.pop() for word, numbers in meant.items() if len(numbers) == 1}  # "jui" is juin or juillet


@cache
def _weekdays() -> set[str]:
    from babel.dates import get_day_names

    names = [name for locale in _LOCALES for name in get_day_names(locale=locale).values()]
    return {word for name in names for word in _abbreviations(name)}


def month_of(word: str) -> int | None:
    """The number of the month that a folded word names."""
    return _months().get(word)


def is_weekday(word: str) -> bool:
    return word in _weekdays()
