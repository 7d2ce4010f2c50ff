"""This script installs Firefox's driver in FOLDER/bin: `python -m tools.geckodriver FOLDER`.

It comes from conda-forge, because Debian does not package it.
"""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_in(folder: Path) -> None:
    packages = await solve(
        ["conda-forge"], ["geckodriver"], virtual_packages=VirtualPackage.detect()
    )
    await install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_in(Path(sys.argv[1])))
