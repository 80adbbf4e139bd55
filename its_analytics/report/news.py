"""A period's post for a forum or Discord, with a picture of the list. Discord has no tables, so it uses lists."""

import datetime as dt
import re
from pathlib import Path

from its_analytics.errors import Problem, WrongCall
from its_analytics.outputs import Guard
from its_analytics.queries.news import Period, period
from its_analytics.queries.pages import settings
from its_analytics.queries.selection import Selection
from its_analytics.report.chart_files import as_png, as_svg
from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Figure
from its_analytics.report.charts.theme import ABOVE, BELOW, MUTED, TRACK
from its_analytics.report.shown import ShownSeason
from its_analytics.text import printable
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row
from its_analytics.words import count
from its_analytics.words import gettext as _
from its_analytics.words.language import language, speaking
from its_analytics.writing import write_whole

_TOP, _MOVERS, _MOST_NEWCOMERS = 10, 3, 30


def _as_text(name: str) -> str:
    """Escapes Markdown in a name. A zero-width space after @ prevents a mention such as @everyone."""
    return re.sub(r"([\\`*_\[\]()<>#|~&!:.+-])", r"\\\1", printable(name)).replace("@", "@\u200b")


def _movement(row: Row) -> str:
    if row["moved"] is None:
        return _("new")
    return f"{'▲' if row['moved'] > 0 else '▼'}{abs(row['moved'])}" if row["moved"] else "="


def _rating(row: Row) -> str:
    return language().number(row["rating"], ".0f")


def _top(news: Period) -> list[Row]:
    return [row for row in news.players if row["world_rank"] <= _TOP][: 2 * _TOP]


def _movers(news: Period) -> list[str]:
    by_gain = sorted((row for row in news.players if round(row["gained"])), key=lambda row: -row["gained"])
    up, down = [row for row in by_gain if row["gained"] > 0], [row for row in by_gain if row["gained"] < 0]
    return [
        f"{_as_text(row['player_name'])}: {language().number(row['gained'], '+.0f')} → {_rating(row)}"
        for row in (*up[:_MOVERS], *down[-_MOVERS:])
    ]


def _newcomers(news: Period) -> list[str]:
    names = [_as_text(row["player_name"]) for row in news.players if row["is_newcomer"]]
    more = [_("and {n} more", n=len(names) - _MOST_NEWCOMERS)] if len(names) > _MOST_NEWCOMERS else []
    return [", ".join(names[:_MOST_NEWCOMERS] + more)] if names else []


def _event(row: Row) -> str:
    parts = [f"**{_as_text(row['event_name'])}**", language().day(row["end_date"]), count(row["players"], "player")]
    if row["winners"]:
        parts.append(_("won by {players}", players=list(map(_as_text, row["winners"]))))
    return " · ".join(parts)


def _dates(news: Period) -> str:
    return _("{first} to {last}", first=language().day(news.since), last=language().day(news.until))


def _markdown(news: Period, title: str, credit: str) -> str:
    top = [
        f"**{row['world_rank']}.** {_as_text(row['player_name'])} · {_rating(row)} · {_movement(row)}"
        for row in _top(news)
    ]
    sections = {
        _("Top of the rankings"): top,
        _("Biggest movers"): _movers(news),
        _("Newcomers"): _newcomers(news),
        _("Events"): list(map(_event, news.events)),
    }
    blocks = [f"# {_as_text(title)}\n{_dates(news)} · {_as_text(credit)}"]
    blocks += ["\n".join([f"## {name}", *(f"- {line}" for line in lines)]) for name, lines in sections.items() if lines]
    return "\n\n".join(blocks) + "\n"


def _picture(news: Period, title: str) -> Figure:
    rows = [
        {"label": n, "rank": row["world_rank"], "name": row["player_name"], "rating": _rating(row)}
        | {"move": _movement(row), "colour": ABOVE if (row["moved"] or 0) > 0 else BELOW if row["moved"] else MUTED}
        for n, row in enumerate(_top(news))
    ]

    def column(field: str, x: int, **style: object) -> plots.Layer:
        encoding = {"y": plots.ROW, "x": {"value": x}, "text": {"field": field}}
        return plots.layer("text", encoding, "", fontSize=24, **style)

    layers = [
        plots.layer("rule", {"y": plots.ROW}, stroke=TRACK, yOffset=22, y2Offset=22),
        column("rank", 32, align="right", color=MUTED),
        column("name", 52, align="left", fontWeight=600, limit=380),
        column("rating", 510, align="right"),
        column("move", 600, align="right", color={"expr": "datum.colour"}),
    ]
    return Figure(
        title,
        _dates(news),
        _("Nobody is ranked yet, as no result is rated."),
        plots.stack(layers, {"step": 44}),
        rows,
        (),
    )


def write_news(
    reader: Reader, since: dt.date | None, until: dt.date | None, out: Path | None
) -> tuple[str, list[Path], list[Problem]]:
    """The post, in the site's language. With `out` it is saved, and so is the picture."""
    if out and out.suffix.lower() != ".md":
        raise WrongCall(f"The post's file name must end in .md, but it is {out.name}.")
    news, site = period(reader, since, until), settings(reader)
    with speaking(site["language"]):
        season = ShownSeason(Selection.of_season(reader, news.season))
        title = site["title"] or _("Rankings")
        text = _markdown(news, title, season.credit)
        if not out:
            return text, [], []
        picture = as_png(as_svg(_picture(news, title).spec(season)))
    guard = Guard(reader.folders)
    with guard.writing(out, "news") as post, guard.writing(post.with_suffix(".png"), "news") as image:
        write_whole(post, text)
        write_whole(image, picture)
    return text, [post, image], guard.problems
