"""Checks the keys of a TOML table against the fields of a struct."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec

from its_analytics.ingest.findings import Findings

Keys = TypeVar("Keys", bound=msgspec.Struct)
NonBlank = Annotated[str, msgspec.Meta(pattern=r"\S")]


def convert_keys(
    table: Mapping[str, Any],
    struct: type[Keys],
    at: int,
    findings: Findings,
    *,
    prefix: str = "",
    other_keys: Sequence[str] = (),
) -> Keys:
    """The table as a struct. Each wrong key gets a finding of its own, and its field keeps its default.

    `other_keys` are allowed too, and are left to the caller. `prefix` is the table's name, for messages.
    """
    good = {}
    for key, value in table.items():
        if key in struct.__struct_fields__:
            try:
                msgspec.convert({key: value}, struct)
                good[key] = value
            except msgspec.ValidationError:
                findings.add("bad_setting", at, why=key, key=key)
        elif key not in other_keys:
            allowed = [prefix + name for name in (*other_keys, *struct.__struct_fields__)]
            findings.add("unknown_key", at, why="setting", key=prefix + key, keys=allowed)
    return msgspec.convert(good, struct)
