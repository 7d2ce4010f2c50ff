"""This script retakes the manual's screenshot from the demo: `python -m tools.screenshots`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.browser import launch
from tools.run import ROOT
from tools.workstation import WorkstationProcess


def main() -> None:
    with WorkstationProcess(Path("unused.db"), "demo") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 700})
        page.goto(server.address + "settings")
        page.fill("#clerk", "secretariaat")
        page.keyboard.press("Enter")
        page.wait_for_selector(".note.done")
        page.goto(server.address + "matches/kersttornooi/entry/?cell=14")
        page.wait_for_selector(".stub")
        page.keyboard.type("142\n11")
        page.screenshot(path=ROOT / "docs" / "entry.png")


if __name__ == "__main__":
    main()
