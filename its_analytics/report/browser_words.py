"""What static/words.js needs of a language, so that the browser writes and searches text as Python does."""

import json
import unicodedata

from its_analytics.report.charts.players import RATING_COLUMNS, rating_plot
from its_analytics.report.charts.theme import theme
from its_analytics.report.names import scenario_names
from its_analytics.report.pages import described, spec_of
from its_analytics.rules.reference import reference
from its_analytics.text import fold
from its_analytics.words.language import language


def search_letters() -> dict[str, str]:
    """Those small letters that fold into more than their unaccented selves. A search also takes ı for i."""
    letters = (chr(code) for block in (range(0x80, 0x530), range(0x2018, 0x201A)) for code in block)
    plain = [each for each in letters if each == unicodedata.normalize("NFKD", each.lower()) and not each.isspace()]
    return (
        {each: fold(each) for each in plain if fold(each) != each}
        | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
        | {"ı": "i"}
    )


def words_script() -> str:
    """As JSON, for the language being spoken."""
    spoken = language()
    words = {
        **{"messages": spoken.messages, "months": spoken.months, "symbols": spoken.symbols, "theme": theme()},
        **{
            "scenarios": scenario_names(spoken.code),
            "letters": search_letters(),
            "factions": {army["name"]: army["aliases"] for army in reference("factions")},
        },
        "rating": {"spec": spec_of(rating_plot())[0], "columns": described(RATING_COLUMNS)},
    }
    return json.dumps(words)
