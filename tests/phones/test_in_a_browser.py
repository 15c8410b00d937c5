"""Whole evenings from phones, in Chromium at 360x640. PHONE_PICTURES is a folder for pictures."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live_table import until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
RUDE = "<i>Bo</i>"
UNNAMED = re.compile(
    r"- (button|link|textbox|combobox|checkbox|spinbutton|img|table)( \[.*\])?:?$", re.M
)
pytestmark = pytest.mark.skipif(not (CHROMIUM or "CI" in os.environ), reason="it needs Chromium")
expect.set_options(timeout=20_000)


@pytest.fixture
def open_phone():
    with sync_playwright() as playwright:
        browser, faults = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), []

        def open_phone(url, locale="en-GB"):
            size = {"width": 360, "height": 640}
            page = browser.new_context(viewport=size, has_touch=True, locale=locale).new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said))
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(url)
            return page

        yield open_phone
        browser.close()
    assert not faults


def look(page, name):
    """Nothing scrolls sideways, and a screen reader has a name for everything that needs one."""
    expect(page.locator("main > *").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
    assert not UNNAMED.search(page.locator("body").aria_snapshot()), name
    if folder := os.environ.get("PHONE_PICTURES"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def tap(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def follow(page, words):
    page.get_by_role("link", name=words).first.click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Take a seat")
    expect(page.get_by_role("list", name="Scores")).to_contain_text(name)


def says(page, words):
    expect(page.locator("body")).to_contain_text(words)


def test_two_phones_play_a_whole_game_through_a_lost_connection_and_a_restart(live, open_phone):
    ann, other = open_phone(live.url), open_phone(live.url)
    look(ann, "idle")
    sit(ann, "Ann")
    sit(other, RUDE)
    expect(ann).to_have_title("Your turn")
    look(ann, "quick-scoring")
    ann.get_by_role("button", name="9", exact=True).dblclick()
    expect(other).to_have_title("Your turn")
    assert live.view.state.totals == (9, 0)
    look(ann, "waiting")
    follow(ann, "Ask for a correction")
    says(ann, "The table has cargo 9 for Ann.")
    look(ann, "correction")
    follow(ann, "Table")
    says(ann, "Round 1 of 2")

    ann.context.set_offline(True)
    live._rig.app.phones._link.close()
    says(ann, "Looking for the table")
    look(ann, "offline")
    until(lambda: live._rig.app.phones._link and live._rig.app.phones._link.is_open)
    tap(other, "12")
    ann.context.set_offline(False)
    tap(ann, "No crew")

    until(lambda: len(live.view.state.scores) == 3)
    live.switch_off()
    live.switch_on()
    says(other, "A game is waiting")
    with live.buttons() as rig:
        rig.press("roll")
    tap(other, "4")
    for page in (ann, other):
        says(page, "wins with 16!")
        expect(page.get_by_role("heading", name=RUDE)).to_be_visible()
    look(ann, "winner")
    for tab, words in (
        ("Records", "All time"),
        ("You", "Won 1 of 1 game."),
        ("League", "No league"),
    ):
        follow(other, tab)
        says(other, words)
        look(other, tab.lower())

    with live.buttons() as rig:
        rig.table.clear(rig.clock.now)
    says(ann, "Scan the code")
    look(ann, "shut-out")
    ann.goto(live.url)
    expect(ann.get_by_label("Your name")).to_have_value("Ann")


@pytest.mark.parametrize(("dice", "cargo_reroll"), [("software", "both"), ("each-throw", "either")])
def test_a_turn_is_thrown_or_entered_with_taps(make_live, open_phone, dice, cargo_reroll):
    live = make_live(dice=dice, rounds=1, cargo_reroll=cargo_reroll)
    phone = open_phone(live.url, "de-DE")
    phone.get_by_label("Dein Name").fill("Jürgen")
    phone.keyboard.press("Enter")
    while not (live.view.evening.game and live.view.state.scores):
        steps = len(live.view.game.steps) if live.view.evening.game else 2
        phone.locator(".keys.play button").last.click()
        until(lambda steps=steps: len(live.view.game.steps) > steps)
        phone.wait_for_timeout(600)
        look(phone, f"{dice}-{steps}")
    assert live.view.state.scores[0].seat == 0


def test_the_landlord_runs_a_league_night(live, open_phone, tmp_path):
    page = open_phone(live.landlords_url())

    def go(words, name=""):
        follow(page, "Landlord")
        follow(page, words)
        expect(page.get_by_role("link", name="Health")).to_have_count(0)
        look(page, name or words.lower().replace(" ", "-"))

    def open_match():
        page.get_by_role("link", name=re.compile(" v ")).first.click()
        says(page, "Save the result")
        return page.get_by_role("heading", level=2).inner_text().split(" v ")

    follow(page, "Landlord")
    says(page, "half an hour")
    look(page, "landlord")
    for words in ("Games on offer", "House rules", "Logo and voice", "Exports", "Health"):
        go(words)
    go("The table's settings", "settings")
    page.get_by_label("Pub name").fill("The Bosun")
    tap(page, "Save")
    expect(page).to_have_title("The Bosun")

    go("Regulars")
    (names := tmp_path / "names.csv").write_bytes(
        "Name;Paid\r\nAnn;yes\r\nZoë;no\r\n".encode("cp1252")
    )
    page.get_by_label("Or send a list").set_input_files(names)
    tap(page, "Read the file")
    says(page, "Zoë")
    look(page, "name-list")
    tap(page, "Add these names")
    follow(page, "Zoë")
    says(page, "Ban this name")
    look(page, "regular")

    go("Competitions")
    follow(page, "A new competition")
    page.get_by_label("Name", exact=True).fill("Thursday League")
    for name in ("Ann", "Zoë"):
        page.get_by_label(name).check()
    tap(page, "Make the draw")
    says(page, "Enter 3 to 32 players.")
    page.get_by_label("New names").fill("The Harbourmaster's Apprentice")
    look(page, "new-competition")
    tap(page, "Make the draw")
    says(page, "3 matches to play")
    look(page, "competition")

    first, _ = open_match()
    look(page, "match")
    tap(page, "Start it at the table")
    until(lambda: live.view.evening.game)
    with live.buttons() as rig:
        assert "Thursday League" in rig.text
        rig.press("roll")
        for points in ("9", "4", "9", "4"):
            rig.touch(points)
    says(page, "Top of the league!")

    go("Competitions")
    follow(page, "Thursday League")
    for name, total in zip(paper := open_match(), ("34", "33"), strict=True):
        page.get_by_label(f"{name}'s total").fill(total)
    tap(page, "Save the result")
    says(page, f"{paper[0]} beat {paper[1]} 34\N{EN DASH}33")
    follow(page, "Players, name and ending")
    says(page, "Replace a player")
    look(page, "changes")
    follow(page, "Thursday League")
    open_match()
    tap(page, "Neither has turned up")
    says(page, "Champion")
    look(page, "league-over")
    league = live.view.club.competitions[0]
    assert sum(row.points for row in league.table) == 4
    assert sum(row.scored for row in league.table) == 18 + 8 + 34 + 33
    page.get_by_label("Who plays").select_option("2")
    tap(page, "Make the draw")
    says(page, "Thursday League play-offs")
    follow(page, "Every match")
    says(page, "Back")
    look(page, "matches")

    follow(page, re.compile("^League$"))
    says(page, "Up next")
    look(page, "guests-league")
    with page.expect_download() as saving:
        follow(page, "Save that page")
    assert first in Path(saving.value.path()).read_text("utf-8").replace("&#x27;", "'")
    go("Exports")
    with page.expect_download() as saving:
        follow(page, "Export history")
    assert Path(saving.value.path()).read_bytes()[:2] == b"PK"
