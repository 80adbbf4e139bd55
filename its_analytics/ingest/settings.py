"""settings.toml: what holds for the whole workspace."""

from dataclasses import dataclass, field
from typing import Any

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.read.files import RawFile
from its_analytics.text import fold
from its_analytics.words.language import LANGUAGES


@dataclass
class Settings:
    date_order: DateOrder | None = None
    keep: dict[str, int] = field(default_factory=dict)  # columns, each with the address of the file that names it
    title: str | None = None  # of the site
    language: str = "en"


def _read_site(site: dict[str, Any], settings: Settings, at: int, findings: Findings) -> None:
    codes = {fold(name): code for code, own_name in LANGUAGES.items() for name in (code, own_name)}
    for key, value in site.items():
        if key == "title" and isinstance(value, str):
            settings.title = " ".join(value.split()) or None
        elif key == "language" and fold(str(value)) in codes:
            settings.language = codes[fold(value)]
        elif key in ("title", "language"):
            findings.add("bad_setting", at, key=key, what=key)
        else:
            findings.add("unknown_setting", at, key=f"site.{key}")


def read_settings(files: list[RawFile], findings: Findings) -> Settings:
    settings = Settings()
    for file in files:
        at, toml = read_toml(file, findings)
        for key, value in (toml or {}).items():
            written = str(value).strip().lower()
            if key == "keep":
                names = value if isinstance(value, list) else [value]
                if all(isinstance(name, str) and name.strip() for name in names):
                    settings.keep |= dict.fromkeys((" ".join(name.split()) for name in names), at)
                else:
                    findings.add("bad_setting", at, key=key, what=key)
            elif key == "site" and isinstance(value, dict):
                _read_site(value, settings, at, findings)
            elif key != "date_order":
                findings.add("unknown_setting", at, key=key)
            elif written not in ("dmy", "mdy") or settings.date_order not in (None, written):
                findings.add("bad_date_order", at, text=str(value))
            else:
                settings.date_order = "dmy" if written == "dmy" else "mdy"
    return settings
