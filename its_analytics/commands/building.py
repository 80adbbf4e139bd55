"""The commands that make and fill a workspace. They import late, so that a build with nothing to do is quick."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import WrongCall
from its_analytics.warehouse.rows import Rows
from its_analytics.workspace.build import Build, build_locked, with_report
from its_analytics.workspace.lock import locked
from its_analytics.workspace.stamp import Inputs

if TYPE_CHECKING:
    from its_analytics.workspace.add import Confirm
    from its_analytics.workspace.check import Checked


class AddedFiles(NamedTuple):
    names: list[str]  # in data/raw
    built: Build


class SimulatedFiles(NamedTuple):
    folder: Path
    files: int
    games: int


def init(call: Call, demo: bool) -> Path:
    from its_analytics.workspace.init import make_workspace

    return make_workspace(call.folders, demo)


def build(call: Call, report: bool, skip_invalid: bool, force: bool = False) -> Build:
    folders = call.folders
    if not folders.raw.is_dir():
        from its_analytics.workspace.reading import no_results

        raise no_results(folders, [])
    with locked(folders, call.waiting):
        call.progress("Reading files")
        built = build_locked(folders, Inputs(folders, skip_invalid), force=force, progress=call.progress)
        return with_report(folders, built, call.progress) if report else built


def report(call: Call, images: bool) -> Path:
    from its_analytics.report.site import write_site
    from its_analytics.warehouse.reader import Reader

    call.migrate()
    call.progress("Writing the site")
    with Reader(call.folders):  # refuses a missing warehouse before the lock makes its folder
        pass
    with locked(call.folders, call.waiting):
        return write_site(call.folders, images)


def simulate(call: Call, /, out: Path | None, file_per_event: bool, **settings: Any) -> SimulatedFiles:
    from its_analytics.workspace.simulate import circuit, write_circuit

    call.progress("Simulating")
    folder, made = out or call.folders.demo, circuit(**settings)
    files = write_circuit(call.folders, made, folder, file_per_event)
    return SimulatedFiles(folder, files, games=made.results["op_1"].count())


def _facts_as_text(facts: Mapping[str, object]) -> dict[str, str]:
    """Returns the event's details that the user gave, such as its date, as FILE.toml holds them."""
    from its_analytics.ingest.file_settings import FILE_FACTS
    from its_analytics.ingest.read.sheet import as_text

    known = [*FILE_FACTS, "encoding"]
    if unknown := sorted(set(facts).difference(known)):
        raise WrongCall(f"There is no keyword `{unknown[0]}`. You can give {', '.join(FILE_FACTS)}.")
    return {name: as_text(facts[name]) for name in known if facts.get(name) not in (None, "")}


def check(call: Call, files: Sequence[Path], facts: Mapping[str, object]) -> "Checked":
    from its_analytics.workspace import check as checking

    call.progress("Reading files")
    return checking.check(call.folders, files, _facts_as_text(facts))


def _downloaded(call: Call, url: str, name: str | None) -> Path:
    """A temporary file, which lasts as long as the command."""
    from tempfile import TemporaryDirectory

    from its_analytics.ingest.read.files import in_memory
    from its_analytics.workspace.download import download

    call.progress("Downloading")
    data, own_name = download(url)
    if not name and (in_memory(own_name, b"").role == "passed over" or not own_name.isprintable()):
        raise WrongCall("We cannot tell what the file is called. Give a name, as in --name league.csv.")
    path = Path(call.enter_context(TemporaryDirectory()), "download" if name else own_name)
    path.write_bytes(data)
    return path


def pull(call: Call) -> Answer[int]:
    """Also returns the number of files that failed."""
    from its_analytics.workspace import pull as pulling

    call.progress("Downloading")
    pulled = pulling.pull(call.folders, call.waiting)
    rows = Rows(list(pulling.Pulled._fields), list(map(tuple, pulled)), ["VARCHAR"] * 3)
    return Answer(rows, sum(each.status == pulling.FAILED for each in pulled))


def add(
    call: Call,
    files: Sequence[Path | str],
    facts: Mapping[str, object],
    confirm: "Confirm",
    *,
    name: str | None,
    replace: bool,
    report: bool,
    skip_invalid: bool,
) -> AddedFiles:
    """A string in `files` is a URL. If a file's layout is unknown, `confirm` chooses among our proposals."""
    from its_analytics.workspace import add as adding

    paths, keys = [file for file in files if isinstance(file, Path)], _facts_as_text(facts)
    if urls := [file for file in files if isinstance(file, str)]:
        if len(files) > 1:
            raise WrongCall("Add a link by itself, without other files.")
        paths, keys = [_downloaded(call, urls[0], name)], keys | {"url": urls[0]}
    prepared = adding.prepare(call.folders, paths, keys, name, replace, confirm)
    built = adding.add(
        call.folders,
        prepared,
        replace=replace,
        report=report,
        skip_invalid=skip_invalid,
        progress=call.progress,
        waiting=call.waiting,
    )
    added = [file for file in prepared.incoming if file.role != "facts"] or prepared.incoming
    return AddedFiles([file.name for file in added], built)
