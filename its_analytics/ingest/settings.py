"""settings.toml: what holds for the whole workspace."""

from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.sources import Sources
from its_analytics.ingest.toml_keys import NonBlank, convert_keys
from its_analytics.text import fold
from its_analytics.words.language import LANGUAGES

_LANGUAGE_CODES = {fold(name): code for code, own_name in LANGUAGES.items() for name in (code, own_name)}


@dataclass
class Settings:
    date_order: DateOrder | None = None
    keep: dict[str, int] = field(default_factory=dict)  # columns, each with the address of the file that names it
    title: str | None = None  # of the site
    language: str = "en"
    shows_lists: bool = False


class _Keys(msgspec.Struct):
    date_order: Annotated[str, msgspec.Meta(pattern=r"(?i)^\s*(dmy|mdy)\s*$")] | None = None
    keep: list[NonBlank] | NonBlank = []
    site: dict[str, Any] = {}


class _SiteKeys(msgspec.Struct):
    title: str | None = None
    language: str | None = None
    lists: bool | None = None

    def __post_init__(self) -> None:
        if self.language is not None and fold(self.language) not in _LANGUAGE_CODES:
            raise ValueError  # which msgspec reports as a wrong value


def read_settings(files: list[RawFile], sources: Sources, findings: Findings) -> Settings:
    settings = Settings()
    for file in files:
        at, toml = read_toml(file, sources, findings)
        keys = convert_keys(toml or {}, _Keys, at, findings)
        if keys.date_order:
            order: DateOrder = "dmy" if fold(keys.date_order) == "dmy" else "mdy"
            if settings.date_order not in (None, order):
                findings.add("bad_setting", at, why="date_order", key="date_order")
            settings.date_order = settings.date_order or order
        for header in [keys.keep] if isinstance(keys.keep, str) else keys.keep:
            settings.keep[" ".join(header.split())] = at
        site = convert_keys(keys.site, _SiteKeys, at, findings, prefix="site.")
        if site.title is not None:
            settings.title = " ".join(site.title.split()) or None
        if site.lists is not None:
            settings.shows_lists = site.lists
        if site.language:
            settings.language = _LANGUAGE_CODES[fold(site.language)]
    return settings
