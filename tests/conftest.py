import os

# The tests run on all cores at once. This must come before polars and NumPy are imported.
os.environ |= dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"), "1")

import compileall
import gc
from contextlib import nullcontext

import duckdb
import pytest
from helpers import ROOT, built, copy_of

from its_analytics.warehouse import create

DESCRIBE_COLUMNS = create.describe_columns


def pytest_sessionstart():
    """Where Python is told to write no bytecode, each command in a process of its own would compile it all again."""
    compileall.compile_dir(ROOT / "its_analytics", quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # Tests that share fixtures go to one worker: those of a file, and all that need the sites.
    for item in items:
        item.add_marker(pytest.mark.xdist_group("report" if item.path.parent.name == "report" else item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def small_and_many():
    """For hundreds of tiny warehouses. A command in a process of its own stays as it is."""
    gc.set_threshold(200_000)  # as a command does
    connect = duckdb.connect

    def on_one_thread(*path, config=None, **options):
        return connect(*path, config={"threads": 1, **(config or {})}, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        patch.setattr(duckdb, "connect", on_one_thread)
        # Comments take a quarter of a tiny build's time. The demo has them.
        patch.setattr(create, "describe_columns", lambda *_: None)
        yield


@pytest.fixture(scope="session")
def demo(tmp_path_factory, small_and_many):
    """The built demo. Tests must not change it."""
    folder = tmp_path_factory.mktemp("demo")
    copy_of(ROOT / "data" / "raw" / "demo", folder / "data" / "raw" / "demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(create, "describe_columns", DESCRIBE_COLUMNS)
        built(folder)
    return folder


@pytest.fixture(scope="session")
def vega():
    import vl_convert

    return vl_convert.javascript_bundle().encode()


@pytest.fixture(autouse=True)
def bundled_once(request, monkeypatch):
    """Bundling Vega takes two seconds. Only the tests of the site's files do it for each site."""
    if request.path.name != "test_site.py":
        made = nullcontext(lambda: request.getfixturevalue("vega"))
        monkeypatch.setattr("its_analytics.report.bundle.bundling", lambda store: made)
