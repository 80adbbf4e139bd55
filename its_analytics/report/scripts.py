"""Packs data into the script files that a page loads."""

import base64
import json
import zlib
from collections.abc import Mapping

from its_analytics.report.store import checksum, folder_name

Files = dict[str, bytes]


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def compressed(content: bytes) -> str:
    return as_json(base64.b64encode(zlib.compress(content, 4)).decode())


def scripts(parts: Mapping[str, list[str]]) -> Files:
    """Wraps each JSON text in a numbered script. A page opened from a folder may run scripts, but not fetch data."""
    return {
        f"{kind}-{number}.js": f"document.currentScript.payload={text}\n".encode()
        for kind, texts in parts.items()
        for number, text in enumerate(texts)
    }


def in_folder(files: Files) -> tuple[str, Files]:
    """Names a folder after the content of the files. Gives that name, and the files with their paths in it."""
    folder = folder_name({name: checksum(content) for name, content in files.items()})
    return folder, {f"{folder}/{name}": content for name, content in files.items()}
