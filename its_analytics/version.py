"""The program's version and checksum."""

import hashlib
import os
from functools import cache
from pathlib import Path

__version__ = "0.1.0"


@cache
def program_checksum() -> str:
    """A checksum of the package's own files. Unlike the version, it changes with every edit."""
    digest = hashlib.sha256()
    for folder, folders, names in os.walk(Path(__file__).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
