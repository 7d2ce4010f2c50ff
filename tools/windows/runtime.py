"""The runtime folder: Python, the libraries and Tourney, without what Tourney never loads."""

import shutil
from pathlib import Path

from tools.windows.interpreter import add_python
from tools.windows.libraries import add_libraries, licences_in
from tools.windows.licences import Licence
from tourney.language import LOCALES_OF_FILES

_SITE_PACKAGES = "Lib/site-packages"
_UNUSED_IN_PYTHON = (
    "DLLs/*.pdb",
    "DLLs/*_test*",
    "DLLs/_tkinter.pyd",
    "DLLs/_msi.pyd",
    "DLLs/_wmi.pyd",  # Python does without it, and under Wine it aborts.
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/lib2to3",
    "Lib/pydoc_data",
    "Lib/test",
    "Lib/tkinter",
    "Lib/turtledemo",
    "Lib/venv",
    "**/__pycache__",
)
_UNUSED_IN_LIBRARIES = (
    "bin",
    "*.dist-info/direct_url.json",  # This names a folder on the computer that built it.
    "lxml/includes",
    "networkx/**/tests",
    "PIL/_avif.*",
    "PIL/_imagingtk.*",
    "pip",
    "pip-*",
)


def build_runtime(runtime: Path, scratch: Path) -> list[Licence]:
    """Fill the runtime folder, and return the licences of what is in it."""
    site_packages = runtime / _SITE_PACKAGES
    of_python = add_python(runtime, scratch)
    add_libraries(site_packages, scratch)
    _remove(runtime, _UNUSED_IN_PYTHON)
    _remove(site_packages, _UNUSED_IN_LIBRARIES)
    _remove_other_locales(site_packages / "babel" / "locale-data")
    return licences_in(site_packages) + of_python


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _remove_other_locales(folder: Path) -> None:
    """Keep the locales that Tourney uses, with those that they inherit from."""
    languages = {locale.split("_")[0] for locale in LOCALES_OF_FILES}
    kept = {"root", "en_001", *languages, *LOCALES_OF_FILES}
    for file in folder.glob("*.dat"):
        if file.stem not in kept:
            file.unlink()
