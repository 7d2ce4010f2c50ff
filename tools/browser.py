"""A real Chromium for the tests and the screenshots: an installed one, or else Playwright's.

`python -m tools.browser` installs one if there is none.
"""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from tools import debian

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_SHELL = "chromium-headless-shell"
_NO_BACKGROUND_TRAFFIC = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
)


def launch(playwright: Playwright, headless: bool = True) -> Browser:
    """Start the first browser that works. Raise Playwright's Error if none does."""
    paths = filter(None, (os.environ.get("TOURNEY_BROWSER"), *map(shutil.which, _PROGRAMS)))
    options = [(path, None) for path in paths] + [(None, "chrome"), (None, "msedge")]
    for path, channel in options:
        try:
            return playwright.chromium.launch(
                executable_path=path,
                channel=channel,
                args=_NO_BACKGROUND_TRAFFIC,
                headless=headless,
            )
        except Error:
            continue
    # Naming the channel gets Playwright's full browser, with the PDF viewer that we print from.
    return playwright.chromium.launch(
        channel="chromium", args=_NO_BACKGROUND_TRAFFIC, headless=headless
    )


def launch_shell(playwright: Playwright) -> Browser:
    """Start Chromium's headless shell if it is installed, and else the whole browser.

    The shell has the same engine and opens a page in half the time, but it has no PDF viewer.
    """
    if "TOURNEY_BROWSER" not in os.environ and (path := shutil.which(_SHELL)):
        return playwright.chromium.launch(executable_path=path, args=_NO_BACKGROUND_TRAFFIC)
    return launch(playwright)


def _browser_starts() -> bool:
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            return False
    return True


def _installers() -> list[list[list[str]]]:
    """Return the ways to get a browser, in the order to try them. Each is a list of commands."""
    download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    ways = [[download], [[*download, "--with-deps"]]]
    if debian.can_install():
        ways.insert(0, debian.commands_to_install("chromium", _SHELL))
    return ways


def main() -> None:
    """Try one installer after another until a browser starts."""
    ways = _installers()
    while not _browser_starts():
        if not ways:
            sys.exit("No browser could be had. Install Chrome, or set TOURNEY_BROWSER to one.")
        for command in ways.pop(0):
            print("Getting a browser:", *command, flush=True)
            subprocess.run(command, check=False)
    if not shutil.which(_SHELL):
        debian.install(_SHELL)  # The tests are only slower without it.


if __name__ == "__main__":
    main()
