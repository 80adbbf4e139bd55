import gc
from contextlib import nullcontext

import duckdb
import pytest
from helpers import ROOT, built, copy_of


@pytest.fixture(scope="session", autouse=True)
def small_and_many():
    """For hundreds of tiny warehouses on all cores at once. A command in a process of its own stays as it is."""
    gc.set_threshold(200_000)  # as a command does
    connect = duckdb.connect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        patch.setattr(
            duckdb,
            "connect",
            lambda *path, config=None, **more: connect(*path, config={"threads": 1, **(config or {})}, **more),
        )
        yield


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The built demo. Tests must not change it."""
    folder = tmp_path_factory.mktemp("demo")
    copy_of(ROOT / "data" / "raw" / "demo", folder / "data" / "raw" / "demo")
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
