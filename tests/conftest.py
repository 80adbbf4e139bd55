import pytest
from helpers import ROOT, built, copy_of


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The built demo. Tests must not change it."""
    folder = tmp_path_factory.mktemp("demo")
    copy_of(ROOT / "data" / "raw" / "demo", folder / "data" / "raw" / "demo")
    built(folder)
    return folder
