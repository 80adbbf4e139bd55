"""Putting a site into reports/, so that it is always whole and nobody else's file is lost.

The entry page is replaced last, and names folders that are complete by then. A manifest lists every file before it
is written and until it is deleted, so the next build can clear what a killed one left.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from its_analytics.folders import Folders
from its_analytics.writing import sync, write_whole

INDEX = "index.html"
ASSETS = "site-"  # starts the name of each folder that is named after its content
MANIFEST = ".its-site.json"
_ASSET = re.compile(
    rf"{ASSETS}[0-9a-f]{{12}}/(site\.js|(\w+/)?[a-z_]+-\d+\.js|(\d+/|(simulated-)?season-.+-)[a-z_]+\.csv)"
)
# An old page of ours may show somebody who is anonymous by now, so it is kept outside the folder that is hosted.
_OUR_PAGE = b'<script id="site" type="application/json">'


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def folder_name(checksums: Mapping[str, str]) -> str:
    """The name changes whenever the content does, so a host or a browser may cache the folder for ever."""
    return ASSETS + checksum(repr(sorted(checksums.items())).encode())[:12]


class Store:
    """The site that is in reports/, as its manifest describes it."""

    def __init__(self, folders: Folders) -> None:
        self.root = folders.reports
        self.kept = folders.kept
        self.fingerprint: str | None = None  # the warehouse's, once its site is completely written
        self.versions: dict[str, dict[str, int]] = {}  # for each path, the size of each version by its checksum
        self.seasons: dict[str, dict[str, Any]] = {}  # what the entry page says of each, by the digest of its rows
        self._reused: dict[str, dict[str, int]] = {}
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            manifest = json.loads((self.root / MANIFEST).read_bytes())
            self.versions = {
                name: dict(versions)
                for name, versions in manifest["files"].items()
                if not Path(name).anchor and ".." not in Path(name).parts
            }
            self.fingerprint = manifest["fingerprint"]
            self.seasons = dict(manifest.get("seasons", {}))

    def _read_intact(self, name: str) -> bytes | None:
        """A file's content, if it is as we wrote it."""
        path = self.root / name
        if not path.is_file():
            return None
        content = path.read_bytes()
        return content if checksum(content) in self.versions.get(name, ()) else None

    def _is_ours(self, name: str) -> bool:
        """Whether we may overwrite or delete the file. An edited page or image is the user's, but assets are ours."""
        return name.startswith(ASSETS) or self._read_intact(name) is not None

    def can_write(self, name: str, content: bytes) -> bool:
        """Whether we can write this file without moving one of the user's."""
        path = self.root / name
        if not path.exists():
            return not path.parent.is_file()
        return path.is_file() and (self._is_ours(name) or path.read_bytes() == content)

    def _unlisted_assets(self) -> list[str]:
        """Assets that were left when a manifest was lost. We recognise them by their names."""
        listed = {name.partition("/")[0] for name in self.versions}
        folders = [folder for folder in self.root.glob(f"{ASSETS}*") if folder.name not in listed]
        names = (path.relative_to(self.root).as_posix() for folder in folders for path in folder.rglob("*"))
        return [name for name in names if _ASSET.fullmatch(name)]

    def intact(self, prefix: str) -> dict[str, bytes]:
        """The files whose paths start with `prefix` and that are unchanged since we wrote them."""
        found = {name: self._read_intact(name) for name in self.versions if name.startswith(prefix)}
        return {name: content for name, content in found.items() if content is not None}

    def keep_season(self, digest: str) -> dict[str, Any] | None:
        """Keeps the folder of the season whose rows had this digest, if it is still as we wrote it. Gives its facts."""
        with suppress(LookupError, TypeError, ValueError):
            facts = self.seasons[digest]
            prefix = f"{facts['folder']}/"
            own = {name: versions for name, versions in self.versions.items() if name.startswith(prefix)}
            listed = {name.removeprefix(prefix): only for name, [only] in own.items()}
            if folder_name(listed) == facts["folder"] and all(self._read_intact(name) is not None for name in own):
                self._reused |= own
                return facts
        return None

    def is_whole(self) -> bool:
        """We check only the size of each asset, as reading them all would slow a build that has nothing to do."""
        try:
            return self._read_intact(INDEX) is not None and all(
                (self.root / name).stat().st_size in versions.values()
                for name, versions in self.versions.items()
                if name.startswith(ASSETS)
            )
        except OSError:
            return False

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder on the same disk for files that are not whole yet."""
        folder = self.root / ".its-site.partial"
        folder.mkdir(parents=True, exist_ok=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def publish(
        self, files: Mapping[str, bytes], fingerprint: str, seasons: dict[str, dict[str, Any]], scratch: Path
    ) -> None:
        """Writes the files, assets first, and then removes those of ours that the new site does not use."""
        new = self._reused | {name: {checksum(content): len(content)} for name, content in files.items()}
        self.seasons = {}
        self._write_manifest(
            None, self.versions | {name: self.versions.get(name, {}) | new[name] for name in new}, scratch
        )
        for name in sorted(files, key=lambda name: (not name.startswith(ASSETS), name)):
            self._put(name, files[name], scratch)
        for name in sorted({*self.versions, *self._unlisted_assets()} - new.keys()):
            self._remove(name)
        for path in self.root.glob("index.kept-*.html"):
            if _OUR_PAGE in (content := path.read_bytes()):
                _keep_copy(self.kept / INDEX, content)
                path.unlink()
        self.seasons = seasons
        self._write_manifest(fingerprint, new, scratch)

    def _write_manifest(self, fingerprint: str | None, versions: dict[str, dict[str, int]], scratch: Path) -> None:
        manifest = {"fingerprint": fingerprint, "files": versions, "seasons": self.seasons}
        _replace(self.root / MANIFEST, json.dumps(manifest, sort_keys=True).encode(), scratch)
        self.fingerprint, self.versions = fingerprint, versions

    def _put(self, name: str, content: bytes, scratch: Path) -> None:
        path = self.root / name
        if path.is_file():
            if (present := path.read_bytes()) == content:
                return
            if not self._is_ours(name):
                _keep_copy(self.kept / name if _OUR_PAGE in present else path, present)
        _replace(path, content, scratch)

    def _remove(self, name: str) -> None:
        if self._is_ours(name):
            (self.root / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # it still holds something
                (self.root / folder).rmdir()


def _keep_copy(path: Path, content: bytes) -> None:
    """Saves the content as NAME.kept-1, NAME.kept-2 or the like, without writing over other content."""
    for number in count(1):
        copy = path.with_stem(f"{path.stem}.kept-{number}")
        if not copy.exists() or copy.read_bytes() == content:
            write_whole(copy, content)
            return


def _replace(path: Path, content: bytes, scratch: Path) -> None:
    """Works like `write_whole`, but keeps the partial file in `scratch`, where a killed build is easy to clean up."""
    partial = scratch / "file"
    partial.write_bytes(content)
    sync(partial)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial.replace(path)
