"""Entry and printing in a real Firefox. `.ci/release` installs what this needs, and runs it."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import (
    presence_of_element_located,
    text_to_be_present_in_element,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import pdf_text
from tools.workstation import WorkstationProcess

LOCK_TIMEOUT = 60  # This is in seconds.


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH. Run .ci/release."
    return path


@pytest.fixture
def printout(tmp_path):
    """Give the file that stands in for Firefox's printer."""
    return tmp_path / "printout.pdf"


@pytest.fixture
def firefox(printout, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")  # Selenium must not fetch a browser of its own.
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("print.always_print_silent", True)
    options.set_preference("print_printer", "Mozilla Save to PDF")
    options.set_preference("print.printer_Mozilla_Save_to_PDF.print_to_file", True)
    options.set_preference("print.printer_Mozilla_Save_to_PDF.print_to_filename", str(printout))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


def test_a_stub_is_typed_and_the_star_prints_the_standings(drawn, firefox, printout):
    wait = WebDriverWait(firefox, LOCK_TIMEOUT).until

    def pad(*keys):
        ActionChains(firefox).send_keys(*keys).perform()

    with WorkstationProcess(drawn.db, lang="en") as server:
        firefox.get(server.address + "matches/m/entry/")
        wait(presence_of_element_located((By.CSS_SELECTOR, "#code:focus")))
        pad(drawn.code(1), Keys.ENTER, "150", Keys.ENTER, Keys.SUBTRACT, "105", Keys.ENTER)
        pad(Keys.NUMPAD9, Keys.NUMPAD7, Keys.ENTER)
        wait(text_to_be_present_in_element((By.ID, "status"), "Saved: Cell 1,"))
        assert drawn.figures() == ["105", "97"]

        wait(presence_of_element_located((By.CSS_SELECTOR, "#announce button")))
        pad(Keys.MULTIPLY)
        wait(lambda _: printout.exists() and printout.read_bytes().rstrip().endswith(b"%%EOF"))

    text = pdf_text(printout)
    assert "105" in text
    assert drawn.record.by_id[drawn.id_of(drawn.cells()[1][0])].name in text
