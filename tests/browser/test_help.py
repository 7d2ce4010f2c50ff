import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.sizes import every
from tourney.language import LANGUAGES
from tourney.web.manual import book

ZOOMED_LAPTOP = {"width": 910, "height": 512}  # This is 1366 by 768 pixels at 150%.


def follow_help(tab, name="Help"):
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name=name).click()
    return opened.value


@pytest.mark.parametrize("is_clerk", [False, True])
def test_help_opens_at_its_section_and_typing_goes_on_after_it(drawn, secretary, is_clerk):
    tab = secretary.device("Bo") if is_clerk else secretary.go("matches/m/entry/")
    tab.pad(f"{drawn.code(1)}\n13")
    field = tab.page.locator("#stub input:visible").first
    expect(field).to_have_value("13")
    manual = follow_help(tab)
    expect(manual.get_by_role("heading", name="5. Entry")).to_be_in_viewport(ratio=1)
    manual.close()
    expect(field).to_be_focused()  # On the link, the next Enter would open the manual again.
    tab.pad("1")
    expect(field).to_have_value("131")


def test_help_leaves_half_a_figure_in_the_grid_to_be_finished(evening, sit_down):
    tab = sit_down(evening).go("matches/m/grid/")
    tab.page.route(re.compile("/figure"), lambda _route: None)  # The save stays under way.
    tab.page.locator("#grid input:visible").first.click()
    tab.pad("250\n13")
    expect(tab.page.locator("[data-state=sending]")).to_have_count(1)
    follow_help(tab).close()
    tab.pad("1")
    expect(tab.page.locator("#grid input:focus")).to_have_value("131")


@pytest.mark.parametrize(
    ("lang", "link", "title"), [("en", "Help", "Emergencies"), ("nl", "Hulp", "Noodgevallen")]
)
def test_the_rescue_page_has_help_although_no_desk_is_open(drawn, sit_down, lang, link, title):
    drawn.db.write_bytes(b"damaged" * 1000)
    tab = sit_down(drawn, command="start").go(f"rescue/?lang={lang}")
    expect(follow_help(tab, link).get_by_role("heading", level=1)).to_have_text(title)


def test_every_page_passes_axe_and_fits_a_phone(tourney, sit_down):
    tab = sit_down(tourney, viewport={"width": 360, "height": 740})
    paths = every(7, (path for language in LANGUAGES for path in book.contents(language)))
    assert {path: f for path in paths if (f := faults(tab.go(f"help/{path}").page))} == {}


def test_the_pictures_show_and_leave_the_section_that_was_asked_for_in_view(tourney, sit_down):
    page = sit_down(tourney).go("help/?screen=standings.show").page
    widths = page.locator("main img").evaluate_all("all => all.map(one => one.naturalWidth)")
    assert widths
    assert all(widths)
    expect(page.get_by_role("heading", name="7. Standings")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 768}, ZOOMED_LAPTOP])
def test_the_fullest_bar_fits_the_laptop(drawn, sit_down, viewport):
    tab = sit_down(drawn, lang="nl", lan=True, viewport=viewport).go("settings")
    tab.send("Naam van de club", "Koninklijke Malinoclub Sint-Katelijne-Waver\n")
    for link in tab.go("matches/m/draw/").page.locator("#navigation-bar a").all():
        expect(link).to_be_in_viewport(ratio=0.99)
    assert tab.page.locator(".current-match strong").bounding_box()["width"] > 10
