"""These fixtures try the packages in dist under Wine. Without Wine or the packages, they fail."""

import shutil

import pytest

from tests.windows.wine import Windows
from tools.run import ROOT
from tourney import __version__


@pytest.fixture(scope="session")
def installer():
    return ROOT / "dist" / f"Tourney-{__version__}-setup.exe"


@pytest.fixture(scope="session")
def portable():
    return ROOT / "dist" / f"Tourney-{__version__}-portable.zip"


@pytest.fixture
def windows(tmp_path):
    """Give a new Windows, with nothing installed. It is removed afterwards, as it takes 1 GB."""
    with Windows(tmp_path / "windows") as machine:
        yield machine
    shutil.rmtree(tmp_path / "windows")
