"""The location of the folders of templates, sample events and the manual."""

from pathlib import Path
from typing import Literal


def resource_folder(name: Literal["templates", "sample_events", "docs"]) -> Path:
    """Return a folder, which lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
