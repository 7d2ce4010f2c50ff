"""Debian's packages, for the tools that need a program. Only an administrator gets them so."""

import os
import subprocess
from pathlib import Path


def can_install() -> bool:
    return Path("/etc/debian_version").exists() and os.access("/var/lib/dpkg", os.W_OK)


def commands_to_install(*packages: str) -> list[list[str]]:
    return [["apt-get", "update", "-q"], ["apt-get", "install", "-qy", *packages]]


def install(*packages: str) -> bool:
    """Install these packages if this computer allows it, and return whether that worked."""
    return can_install() and not any(map(subprocess.call, commands_to_install(*packages)))
