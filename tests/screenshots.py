"""`make screenshots`: every screen at three sizes with two and ten players, and the README's."""

import os
from contextlib import closing
from pathlib import Path

import click
import cv2
import numpy as np
import pygame
from PIL import Image

from hardware.hotspot import Wifi
from kiosk.club.competition import Kind
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.table.commands import AddNames, ChooseDice, MakeRuling
from kiosk.ui.play.teaching import FacePad
from kiosk.ui.service.menu import offer_first_walk
from tests.drawn import texts_in
from tests.driven_table import demo_table, make_table
from tests.helpers import Clock, ScriptedSensor, regular
from tests.inline_adviser import InlineAdviser
from tests.rig import Rig, in_english
from tests.unseen_emblems import logo
from vision.dice import Emblem
from vision.tracker.landings import Blindness

SIZES = ((800, 480), (1920, 1080), (1080, 1920))
NAMES = (
    "Kraken",
    "Old Salt",
    "Zoë",
    "Walrus",
    "ÅÇÉ",
    "The Harbourmaster's Apprentice",
    "JT",
    "Puffin",
    "Łódź Darts Club",
    "Mermaid",
)
DOCS = Path(__file__).parent.parent / "docs"


def _attract(rig):
    for seconds, name in ((1, "start"), (4, "ship"), (3, "captain"), (5, "cargo")):
        rig.wait(seconds)
        yield f"attract-{name}"
    rig.press("stand")
    yield "games"
    rig.skip(16)


def _game(rig, players):
    rig.table.start(players, rig.clock.now, Rules(rounds=3))
    rig.wait(0.3)
    yield "rules"
    rig.press("stand")
    yield "line-up"
    rig.choose("Old Salt")
    yield "one-seat"
    rig.choose("New name", "T", "O")
    yield "spelling"
    rig.skip(61)
    rig.enter("64221")
    yield "ship"
    rig.press("roll")
    yield "what-banked"
    rig.press("stand roll")
    yield "which-cargo"
    rig.skip(31)
    rig.enter("5313")
    yield "captain"
    rig.enter("452")
    yield "rescue"
    rig.enter("65466")
    yield "midnight"
    rig.enter("65111", "111", "123")
    rig.wait(0.6)
    yield "sinking"
    while not (rig.table.state.round == 2 and rig.table.state.contest.is_hammer):
        rig.enter(f"654{rig.table.state.seat % 5 + 1}{rig.table.state.round + 2}", "stand")
    rig.enter("65421")
    rig.press("fix")
    yield "menu"
    rig.choose("Change a die")
    yield "change-a-die"
    rig.choose("1", "3")
    rig.wait(2)
    yield "hammer"
    rig.press("fix")
    rig.choose("End the game")
    yield "confirm"
    rig.skip(31)
    rig.skip(601)
    yield "resume"
    rig.press("roll")
    rig.enter("65", "stand")
    rig.wait(2)
    yield "winner"
    rig.press("fix")
    rig.choose("Luck and judgement")
    yield "review"
    rig.skip(31)


def _quick_scoring(rig, players):
    rules = Rules(format="pot", pair_bonus=True, five_of_a_kind=True)
    rig.table.start(players, rig.clock.now, rules)
    rig.table.send(ChooseDice(DiceChoice.ENTERED), rig.clock.now)
    rig.wait(0.3)
    yield "quick-start"
    rig.press("roll")
    yield "quick-scoring"
    rig.press("roll")
    yield "quick-cargo"
    rig.choose("12")
    yield "quick-midnight"
    rig.pin("stand").drive_low()
    rig.wait(11)
    yield "stuck-button"
    rig.pin("stand").drive_high()


def _other_games(rig, players):
    games = {game.name: game.rules for game in rig.table.view.settings.games}
    rig.table.start(players, rig.clock.now, games["Gold"])
    rig.enter("6")
    yield "throw-for-first"
    rig.enter(*"1" * (len(players) - 1))
    for seat in range(len(players)):
        rig.enter(f"654{2 + (seat == 1)}3", "stand")
    yield "gold"
    rig.table.start(players, rig.clock.now, games["Pot"])
    rig.enter(*["65433", "stand"] * len(players), "62211")
    yield "pot"
    rig.enter("1111", "1111", *["65433", "stand"] * (len(players) - 2), "65466")
    rig.press("fix")
    rig.choose("Tokens")
    yield "tokens"
    rig.press("fix")
    rig.choose("End the game")
    rig.agree()
    yield "settle-up"
    everything = Rules(
        "total",
        99,
        50,
        False,
        "roll-off",
        "seat",
        "winner",
        "leader",
        "123",
        "either",
        True,
        True,
        True,
        True,
        "bosun",
        "zero-buys",
    )
    rig.table.start(players, rig.clock.now, everything)
    rig.wait(0.3)
    yield "rules-many"
    for turn in range(12 * len(players)):
        rig.table.enter((1, 2, 3, 4, 5) if turn % 3 else (1, 2, 3, 6, 2), rig.clock.now)
    rig.enter("12361")
    rig.press("roll")
    yield "throw-which"
    rig.press("fix")
    yield "long-game"
    rig.table.clear(rig.clock.now)


def _who_buys(rig, players):
    rig.wait(0.5)
    rig.press("stand")
    rig.choose("Who buys?")
    yield "how-many"
    rig.skip(31)
    rig.table.start(players, rig.clock.now, Rules(format="who-buys", throws="leader"))
    rig.wait(0.3)
    yield "who-buys-rules"
    rig.enter("61122", "5434", "stand", "65111")
    yield "who-buys-to-beat"
    rig.enter("112")
    while len(rig.table.state.contest.lineup) > 2 or rig.table.state.contest.points:
        rig.enter(*["65432"] if rig.table.state.contest.points else ["65456", "stand"])
        if len(rig.table.state.contest.safe) == len(players) // 2 - 1 > 0:
            rig.wait(2)
            yield "who-buys-safe"
            players = ()
    rig.enter("65412", "stand", "65456", "65433", "stand")
    rig.wait(2)
    yield "who-buys-final"
    while not rig.table.state.over:
        is_behind = rig.table.state.seat == rig.table.state.contest.lineup[0]
        rig.enter("65412" if is_behind else "65456")
        rig.enter(*["stand"] * rig.table.state.cargo_waiting)
    rig.wait(3)
    yield "buyer"
    rig.table.clear(rig.clock.now)


def _software_dice(rig, players):
    rig.table.start(players, rig.clock.now, Rules(rounds=1))
    rig.table.send(ChooseDice(DiceChoice.SOFTWARE), rig.clock.now)
    rig.wait(0.6)
    rig.press("roll", then=0.2)
    yield "rattle"
    rig.wait(0.5)
    yield "tumble"
    rig.wait(1)
    rig.play_out()
    rig.wait(1)
    rig.press("roll")
    yield "rematch"
    rig.table.clear(rig.clock.now)


def _records(rig):
    rig.wait(0.5)
    rig.press("fix")
    rig.choose("Records")
    yield "records"
    rig.press("roll")
    yield "regulars"
    rig.press("roll")
    yield "fair-dice"
    rig.skip(61)


def _play_match(rig):
    while not rig.table.state.over:
        rig.enter(f"654{rig.table.state.seat + 2}3", "stand")
    rig.wait(3)


def _competitions(rig, seats):
    names = (*NAMES, *(f"{name[:9]} {n}" for n in (2, 3, 4) for name in NAMES))
    rig.table.send(AddNames(names), rig.clock.now)
    entrants = rig.app.router.service.regulars()[: 32 if seats > 4 else 12]
    rig.press("fix")
    rig.choose("New league", entrants[0].name)
    yield "entries"
    rig.choose("More names")
    yield "more-names"
    rig.skip(601)
    for kind, name in zip(Kind, ("Winter Cup", "Thursday League"), strict=True):
        rig.table.draw(kind, entrants, rig.clock.now, Rules(rounds=1), name=name)
    rig.press("fix")
    rig.choose("Winter Cup")
    yield "bracket-drawn"
    rig.press("roll")
    yield "match"
    rig.choose("Play the match")
    yield "match-poster"
    _play_match(rig)
    yield "match-won"
    rig.press("roll")
    for _ in range(len(entrants) - 4):
        match = (knock_out := rig.view.club.competitions[0]).ready[0]
        verdict = Verdict.NO_SHOW if len(knock_out.ready) == 3 else Verdict.OVERRULED
        ruling = Ruling(verdict, match.pair, (match.first,), knock_out.started)
        rig.table.send(MakeRuling(knock_out.id, ruling), rig.clock.now)
    rig.wait(0.3)
    yield "bracket-late"
    for _ in range(2):
        rig.press("roll roll")
        _play_match(rig)
        rig.press("roll")
    yield "champion"
    rig.skip(301)
    rig.table.clear(rig.clock.now)
    rig.press("fix")
    rig.choose("Tonight's matches")
    yield "tonight"
    rig.press("roll roll")
    _play_match(rig)
    rig.press("roll")
    yield "league-table"
    while "Read along" not in [in_english(mark.details[0])[:10] for mark in texts_in(rig.painter)]:
        rig.press("stand")
    yield "league-grid"
    rig.press("roll")
    yield "league-menu"
    rig.choose("Fixtures")
    yield "league-fixtures"
    rig.skip(301)
    rig.table.clear(rig.clock.now)
    rig.wait(1)
    yield "attract-fixtures"
    rig.skip(15)
    yield "attract-league"
    rig.press("fix")
    rig.choose("Honours board")
    yield "honours"
    rig.press("fix")
    rig.choose("Regulars")
    yield "initials"
    rig.choose("K", "Kraken")
    yield "regular"
    rig.skip(61)


def _service(rig):
    rig.press("fix")
    rig.choose("Service")
    yield "pin"
    rig.give_pin()
    yield "service"
    for label in (
        "Games on offer",
        "House rules",
        "Date and time",
        "Counts",
        "Regulars",
        "USB stick",
        "Screen margin",
    ):
        rig.choose(label)
        yield f"service-{label.lower().replace(' ', '-')}"
        rig.press("fix")
    rig.choose("Competitions", "Thursday League")
    yield "rulings"
    rig.press("roll roll roll")
    yield "ruling-score"
    rig.press("fix fix fix")
    rig.choose("Winter Cup")
    rig.choose("Take a ruling back")
    yield "rulings-made"
    rig.press("roll")
    yield "ruling-back"
    rig.press("fix fix fix fix")
    rig.choose("Pub name")
    yield "service-pub-name"
    rig.skip(61)
    rig.app.router.service.controls.change_setting("pin_on_show", rig.view.settings.pin, 0)
    rig.wait(0.3)
    yield "new-pin-shown"
    rig.press("fix")
    rig.choose("Service")
    rig.dial(*map(int, rig.view.settings.pin))
    yield "new-pin-noted"
    rig.skip(61)
    offer_first_walk(rig.app.router.service)
    rig.wait(0.3)
    yield "first-boot"
    rig.press("roll roll")
    yield "button-test"
    rig.press("stand fix")
    yield "rotation"
    rig.skip(601)
    rig.app.health.notice = lambda now: (
        "Using the last good settings: settings.toml, line 12: not valid TOML"
    )
    rig.wait(0.3)
    yield "notice"


def _camera(rig, camera, players):
    rig.table.start(players, rig.clock.now)
    rig.wait(2)
    yield "camera-rules"
    rig.press("roll")
    rig.wait(4)
    yield "camera"
    rig.press("fix roll")
    yield "camera-change-a-die"
    rig.skip(31)
    camera.throw(1, leaving=())
    rig.wait(5)
    yield "camera-ask"
    rig.table.clear(rig.clock.now)
    rig.open_service()
    rig.choose("Camera set-up")
    camera.throw(5, leaving=())
    rig.wait(5)
    yield "camera-mark-tray"
    rig.press("roll")
    rig.wait(2)
    yield "camera-trial"
    rig.press("roll")
    rig.choose("Teach the dice")
    yield "teach-the-dice"
    rig.skip(181)
    rig.table.start(players, rig.clock.now)
    rig.wait(0.3)
    face = cv2.imencode(".png", np.uint8(255 - logo(np.random.default_rng(1), "anchor") * 255))[1]
    rig.screens.push(FacePad(rig.app.router.scoreboard._context, Emblem(face.tobytes(), b"")))
    rig.wait(0.3)
    yield "unknown-face"


def _following(rig, players):
    def rest(*rests):
        for dice, details in rests:
            rig.table.sensor.rest(dice, **details)
            rig.wait(2)

    near, far = {"side": 1j}, {"side": -1j}
    rig.table.start(players, rig.clock.now)
    rig.press("roll")
    rest(("A6 B5 C4 D2 E3", near), ("", {}), ("f6 g1 h1 i2 j2", near))
    rest(("", {}), ("A5 B1 C2 D2 E3", far))
    yield "withdrawn"
    rest(("a5", {}), ("a5 F1 G2 H3 I3", far))
    yield "broken-rule"
    rig.press("stand")
    rest(("", {}), ("F6 G2 H3 I3 J1", far), ("", {}), ("A1 B1 C2 D4 E4", {}))
    yield "whose-throw"
    rig.press("fix")
    rest(("a1 b1 c2 d4 e4", {"blind": Blindness.SHAKING}))
    yield "blind"


def _phones(rig, players):
    """With no server: only its address is needed."""
    access, rig.app.phones.tick = rig.app.router.service.phones, lambda now: None
    for mode, wifi in (("network", None), ("hotspot", Wifi("Ship-k7mp", "x3fw9qhn4rtb2c"))):
        rig.app.router.service.controls.change_setting("phones", mode, rig.clock.now)
        access.address, access.wifi = "http://10.42.0.1:8654", wifi
        rig.wait(0.3)
        yield f"phones-{mode}-idle"
        rig.table.start(players, rig.clock.now)
        rig.wait(0.3)
        rig.press("stand")
        yield f"phones-{mode}-players"
        rig.press("fix")
        rig.table.clear(rig.clock.now)
        rig.wait(1)
    rig.open_service()
    rig.choose("For the landlord's phone")
    yield "phones-landlord"
    rig.press("fix fix")
    rig.choose("Speaker")
    yield "speaker"


def tour(size, seats, solves=True, **settings):
    """Each screen's name, with the rig that is showing it."""
    players, adviser = (
        tuple(map(regular, NAMES[:seats])),
        InlineAdviser() if solves else None,
    )
    rig = Rig(
        make_table(
            adviser=adviser,
            hints=True,
            pub_name="The Jolly Bosun",
            rounds=3,
            dice="each-throw",
            **settings,
        ),
        size=size,
    )
    with closing(rig.app):
        for scenes in (_attract(rig), _game(rig, players)):
            yield from ((name, rig) for name in scenes)
        if adviser:
            adviser.answer = lambda request: None  # the largest games would take too long
        for scenes in (
            _quick_scoring(rig, players),
            _other_games(rig, players),
            _who_buys(rig, players),
            _software_dice(rig, players),
            _records(rig),
            _competitions(rig, seats),
            _service(rig),
        ):
            yield from ((name, rig) for name in scenes)
    rig = Rig(make_table(sensor=ScriptedSensor(), **settings), size=size)
    with closing(rig.app):
        yield from ((name, rig) for name in _following(rig, players))
    rig = Rig(make_table(**settings), size=size)
    with closing(rig.app):
        yield from ((name, rig) for name in _phones(rig, players))
    clock = Clock()
    table, camera = demo_table(clock, 7, **settings)
    rig = Rig(table, clock, size)
    with closing(rig.app):
        yield from ((name, rig) for name in _camera(rig, camera, players))


def picture(rig):
    display = rig.app.window.display
    return Image.frombytes("RGB", display.size, pygame.image.tobytes(display, "RGB"))


def _for_the_readme():
    clock, frames = Clock(), []
    table, _ = demo_table(clock, 19, InlineAdviser())
    table.start(line_up(2), 0)
    rig = Rig(table, clock, (800, 450), plays_itself=True)
    with closing(rig.app):
        for _ in range(14 * 20):
            rig.step(1 / 20)
            frames.append(picture(rig))
    sample = Image.new("RGB", (800, 450 * 4))
    for row in range(4):
        sample.paste(frames[-1 - row * 60], (0, 450 * row))
    palette = sample.quantize(96)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames[40::2]
    )
    first.save(DOCS / "demo.gif", save_all=True, append_images=rest, duration=100, loop=0)
    for name, rig in tour((1280, 720), 4):
        if name == "hammer":
            picture(rig).save(DOCS / "scoreboard.png", optimize=True)
            break


@click.command()
@click.argument("folder", type=Path)
@click.option("--size", "sizes", type=(int, int), multiple=True, default=SIZES)
@click.option("--seats", type=int, multiple=True, default=(2, 10))
@click.option("--readme", is_flag=True, help="Also redraw the pictures in docs/.")
@click.option("--language", default="en")
def main(folder, sizes, seats, readme, language):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder.mkdir(parents=True, exist_ok=True)
    for size in sizes:
        for count in seats:
            for number, (name, rig) in enumerate(tour(size, count, language=language)):
                picture(rig).save(
                    folder / f"{size[0]}x{size[1]}-{count}-{number:02}-{name}.png", compress_level=2
                )
    if readme:
        _for_the_readme()


if __name__ == "__main__":
    main()
