"""What static/words.js needs of a language, so that the browser writes and searches text as Python does."""

import json
import unicodedata

from its_analytics.report.charts.players import RATING_COLUMNS, rating_plot
from its_analytics.report.charts.theme import theme
from its_analytics.report.names import scenario_names
from its_analytics.report.pages import column_details
from its_analytics.rules.reference import reference
from its_analytics.text import fold
from its_analytics.words.language import language

_ALPHABETS = range(0x80, 0x530)  # Latin beyond ASCII, Greek and Cyrillic
_CURLY_APOSTROPHES = range(0x2018, 0x201A)
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"


def search_letters() -> dict[str, str]:
    """The replacements that a search makes after it has dropped case and accents, such as o for ø."""
    replacements = {}
    for letter in map(chr, (*_ALPHABETS, *_CURLY_APOSTROPHES)):
        is_small_and_unaccented = letter == unicodedata.normalize("NFKD", letter.lower())
        if is_small_and_unaccented and not letter.isspace() and fold(letter) != letter:
            replacements[letter] = fold(letter)
    return replacements | dict.fromkeys(_INVISIBLE, "") | {"ı": "i"}


def words_script() -> str:
    """The words and formats of the current language, as JSON."""
    current = language()
    words = {
        "messages": current.messages,
        "months": current.months,
        "symbols": current.symbols,
        "theme": theme(),
        "scenarios": scenario_names(current.code),
        "letters": search_letters(),
        "factions": {army["name"]: army["aliases"] for army in reference("factions")},
        "rating": {"spec": rating_plot(), "columns": column_details(RATING_COLUMNS)},
    }
    return json.dumps(words)
