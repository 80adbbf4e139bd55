"""A chart as a file of its own. None of the formats needs a network."""

import json
from html import escape
from pathlib import Path

import vl_convert

from its_analytics.errors import Problem, WrongCall
from its_analytics.folders import Folders
from its_analytics.outputs import Guard
from its_analytics.warehouse.rows import Row
from its_analytics.writing import write_whole

_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>{title}</title>
<div id="chart"></div>
<script>{vega}</script>
<script>vegaEmbed("#chart", {spec}, {{renderer: "svg", actions: false, logLevel: 1}});</script>
"""


def as_svg(spec: Row) -> str:
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def as_png(svg: str) -> bytes:
    return vl_convert.svg_to_png(svg, scale=2)


def _as_page(spec: Row) -> str:
    in_script = json.dumps(spec).replace("<", "\\u003c")  # a name must not end the script
    vega = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    return _PAGE.format(title=escape(spec["title"]["text"]), vega=vega, spec=in_script)


def check_format(out: Path) -> None:
    if out.suffix.lower() not in (".png", ".svg", ".html"):
        raise WrongCall(f"The chart's file name must end in .png, .svg or .html, but it is {out.name}.")


def write_chart(spec: Row, out: Path, folders: Folders) -> tuple[Path, list[Problem]]:
    guard = Guard(folders)
    with guard.writing(out, "chart") as path:
        match out.suffix.lower():
            case ".html":
                write_whole(path, _as_page(spec))
            case ".svg":
                write_whole(path, as_svg(spec))
            case _:
                write_whole(path, as_png(as_svg(spec)))
    return path, guard.problems
