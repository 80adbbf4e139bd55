import os

# The tests run on all cores at once. This must come before polars and NumPy are imported.
os.environ |= dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"), "1")

import compileall
import gc
import shutil
from contextlib import nullcontext

import duckdb
import pytest
from filelock import FileLock
from helpers import ROOT, built, copy_of

from its_analytics.folders import Folders
from its_analytics.report import bundle
from its_analytics.report.site import write_site
from its_analytics.report.store import Store
from its_analytics.warehouse import create

COLUMN_COMMENTS = create.column_comments
# The folders and files whose tests each build several warehouses or sites. CI runs them with `make test-slow`.
SLOW = ("workspace", "report", "test_docs", "test_releases", "test_privacy", "test_analysts")


def is_worker(config):
    return hasattr(config, "workerinput")


def pytest_sessionstart(session):
    """Where Python is told to write no bytecode, each command in a process of its own would compile it all again."""
    if not is_worker(session.config):
        compileall.compile_dir(ROOT / "its_analytics", quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of a file share fixtures, so they go to one worker. Any worker can get a browser test's site."""
    for item in items:
        if item.path.parent.name in SLOW or item.path.stem in SLOW:
            item.add_marker(pytest.mark.slow)
        if "browser" not in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session")
def made_once(request, tmp_path_factory):
    """`made_once(name, fill)` gives a copy of a folder. The first worker to ask for that name calls `fill(folder)`."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if is_worker(request.config) else own

    def copy(name, fill):
        original = common / f"original-{name}"
        with FileLock(common / f"{name}.lock"):
            if not original.exists():
                folder = tmp_path_factory.mktemp("unfinished")
                fill(folder)
                folder.rename(original)
        return shutil.copytree(original, tmp_path_factory.mktemp(name), dirs_exist_ok=True)

    return copy


@pytest.fixture(scope="session")
def vega(request, made_once):
    """Bundling Vega takes two seconds. Only a browser runs the script, so a run without one has a stand-in."""
    if not any({"browser", "tab"}.intersection(item.fixturenames) for item in request.session.items):
        return b"// Vega"

    def fill(folder):
        with bundle.bundling(Store(Folders(folder))) as script:
            (folder / "vega.js").write_bytes(script())

    return (made_once("vega", fill) / "vega.js").read_bytes()


@pytest.fixture(scope="session", autouse=True)
def small_and_many(vega):
    """For hundreds of tiny warehouses. A command in a process of its own stays as it is."""
    gc.set_threshold(200_000)  # as a command does
    connect = duckdb.connect

    def on_one_thread(*path, config=None, **options):
        return connect(*path, config={"threads": 1, **(config or {})}, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        patch.setattr(duckdb, "connect", on_one_thread)
        # Comments take a quarter of a tiny build's time. The demo has them.
        patch.setattr(create, "column_comments", lambda *_: [])
        patch.setattr(bundle, "bundling", lambda store: nullcontext(lambda: vega))
        yield


@pytest.fixture(scope="session")
def demo(made_once, small_and_many):
    """The folder of the built demo, without a site. Tests must not change it."""

    def fill(folder):
        copy_of(ROOT / "data" / "raw" / "demo", folder / "data" / "raw" / "demo")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(create, "column_comments", COLUMN_COMMENTS)
            built(folder)

    return made_once("demo", fill)


@pytest.fixture(scope="session")
def demo_site(made_once, demo):
    """The `Folders` of the built demo, with its site. Tests must not change it."""

    def fill(folder):
        write_site(Folders(copy_of(demo, folder)))

    return Folders(made_once("demo-site", fill))
