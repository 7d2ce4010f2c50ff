"""Finds the folders that lie beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path
from typing import Literal


def resource_folder(name: Literal["templates", "sample_events"]) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
