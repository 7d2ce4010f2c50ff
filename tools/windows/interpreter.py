"""Python for Windows, put together from the conda-forge packages that python.toml pins."""

import asyncio
import shutil
import sys
from pathlib import Path

import msgspec
from rattler import Client, Gateway, package_streaming

from tools.windows.licences import Licence

PYTHON_VERSION = "3.12"

_LOCK = Path(__file__).with_name("python.toml")


class _Package(msgspec.Struct):
    build: str
    sha256: str
    files: list[str]
    notice: str = ""  # This stands in for a licence file, in a package that needs none.


def add_python(runtime: Path, downloads: Path) -> list[Licence]:
    """Put Python in `runtime`, and return the licences of its parts."""
    runtime.mkdir()
    licences = []
    for name, package in msgspec.toml.decode(_LOCK.read_bytes(), type=dict[str, _Package]).items():
        folder = downloads / name
        asyncio.run(_download(name, package, folder))
        for file in package.files:
            shutil.move(folder / file, runtime)
        licences.append(Licence.of(name, folder.glob("info/licenses/**/*"), package.notice))
    return licences


async def _download(name: str, package: _Package, folder: Path) -> None:
    spec = f"{name} {package.build}"
    [records] = await Gateway().query(["conda-forge"], ["win-64"], [spec], recursive=False)
    if not records:
        sys.exit(f"conda-forge does not have {spec}. Pin another build in {_LOCK.name}.")
    sha256 = bytes.fromhex(package.sha256)
    await package_streaming.download_and_extract(Client(), records[0].url, folder, sha256)
