"""What is called, and when."""

import random
import wave
from contextlib import closing

import pygame
import pytest

from kiosk.referee.hypotheses import Doubt
from kiosk.referee.referee import Retraction
from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.settings.declaration import Language
from kiosk.store.journal import Journal
from kiosk.table import commands
from kiosk.ui.caller import Caller
from kiosk.ui.sound import Speaker
from kiosk.voice.call_names import number_calls, own_name_call, slug
from kiosk.voice.recordings import Recordings
from kiosk.voice.script import lines_of_menus, lines_of_play
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, random_rules, regular
from vision.dice import Problem
from vision.tracker.landings import Blindness


@pytest.fixture(autouse=True)
def _keep_what_is_said(monkeypatch):
    """Gives `Caller` a `log` of the calls that it has set out to say each time."""
    add = Caller._add

    def logging_add(caller, calls):
        if said := tuple(calls):
            caller.log.append(said)
        add(caller, said)

    monkeypatch.setattr(Caller, "log", [], raising=False)
    monkeypatch.setattr(Caller, "_add", logging_add)


class Listener:
    """Keeps score by ear alone."""

    def __init__(self):
        self.totals, self.named, self.to_play, self.winners = {}, None, None, []
        self.counts_for_totals = True

    def hear(self, calls):
        is_recap = calls[0] in ("undone", "correction") or calls[0].startswith("withdrawn")
        for place, call in enumerate(calls):
            kind, _, number = call.rpartition("-")
            if kind == "player":
                self.named = int(number) - 1
                self.winners += [self.named] * ("draw" in calls[:place] and "buys" not in calls[-1])
            elif kind == "scores" and not is_recap and self.counts_for_totals:
                self.totals[self.named] = self.totals.get(self.named, 0) + int(number)
            elif call == "total":
                parts = []
                for following in calls[place + 1 :]:
                    if not following.startswith("number-"):
                        break
                    parts.append(int(following[7:]))
                self.totals[self.named] = sum(parts)
            elif call in ("wins", "takes-the-pot"):
                self.winners = [self.named]
            elif call in ("your-throw", "to-throw"):
                self.to_play = self.named
            elif call in ("roll-off", "who-buys"):
                self.counts_for_totals = False
        if (
            is_recap
            and "wins" not in calls
            and "takes-the-pot" not in calls
            and "draw" not in calls
        ):
            self.winners = []


@pytest.mark.parametrize("seed", range(60))
def test_a_game_with_undos_and_corrections_can_be_followed_from_its_calls(seed):
    rng, table, listener = random.Random(seed), make_table(), Listener()
    caller = Caller(Speaker(), table.view, None)
    table.inbox.listen(caller.hear)
    seats = rng.randint(2, 4)
    rules = random_rules(rng, seats)
    table.start(line_up(seats), 0, rules)
    for now in range(1, 2000):
        caller.log.clear()
        caller.call(table.view)
        (calls,) = caller.log
        assert all(call in caller.recordings for call in calls), calls
        listener.hear(calls)
        state = table.state
        totals = tuple(listener.totals.get(seat, 0) for seat in range(seats))
        assert totals == state.totals or rules.format == "who-buys", calls
        if state.over:
            break
        assert state.turn.throws or listener.to_play == state.seat
        may_go_back, view = listener.counts_for_totals and rng.random() < 0.15, table.view
        if may_go_back and commands.UndoLast in view.legal and rng.random() < 0.5:
            table.undo(now)
        elif may_go_back and view.correctable:
            step = rng.choice(view.correctable)
            table.correct(
                view.correctable.index(step),
                tuple(rng.choices(range(1, 7), k=len(step.move.faces))),
                now,
            )
        elif state.cargo_waiting and rng.random() < 0.6:
            table.stand(now)
        else:
            table.enter(rng.choices((1, 2, 3, 4, 5, 6), k=state.dice_to_throw), now)
    assert state.finished
    if rules.format == "who-buys":
        assert calls[-2:] == (f"player-{state.contest.lowest[0] + 1}", "buys-the-drinks")
    elif len(state.winners) == 1:
        assert listener.winners == list(state.winners)
    else:
        assert "draw" in calls
    caller.close()


def _called(sent, seats, **rules):
    """What is said after each command. A number is a whole turn's score."""
    table, said = make_table(dice="entered"), []
    table.start(line_up(seats), 0, Rules(**rules))
    caller = Caller(Speaker(), table.view, None)
    table.inbox.listen(caller.hear)
    script = {line.call for line in lines_of_play(Language.ENGLISH)}
    for now, each in enumerate(sent, 1):
        table.send(commands.EnterScore(each) if isinstance(each, int) else each, now)
        caller.call(table.view)
        assert set(caller.log[-1]) <= script
        said.append(" ".join(caller.log[-1]))
    caller.close()
    return said


def test_who_buys_is_called():
    said = _called([0, 0, 0, 0, 8, 3, 8, 3, 0, 8, 6, 6, 11, 3, 0, 4], 4, format="who-buys")
    assert "nobody-leaves" in said[3]
    assert said[6].endswith("player-4 your-throw to-be-safe-8")
    assert "player-1 player-3 are-safe player-2 player-4 final" in said[7]
    assert "player-2 horse" in said[9]
    assert said[10].endswith("to-be-safe-7 to-avoid-a-horse-6")
    assert "no-horse" in said[11]
    assert "horse-apiece" in said[13]
    assert said[15] == "scores-4 player-2 second-horse player-2 buys-the-drinks"


def test_the_leaders_limit_is_called_for_each_who_follows():
    leading = commands.EnterDice((6, 5, 4, 3, 2)), commands.StandOnCargo()
    said = _called([*leading, 0, 0], 3, throws="leader")
    assert [calls.endswith("your-throw limit-1") for calls in said] == [False, True, True, False]


def test_an_early_finish_and_the_lowest_buyer_are_called():
    said = _called([12, 0, 12, 0, commands.FinishEarly()], 2, rounds=3, stakes="low-buys")
    assert said[-1] == "finished-early player-1 wins player-2 comes-last-and-buys"


def test_the_shipped_voice_has_every_line_of_the_script():
    recordings = Recordings(Language.ENGLISH, None)
    lines = (*lines_of_play(Language.ENGLISH), *lines_of_menus(Language.ENGLISH))
    assert not [line.call for line in lines if line.call not in recordings]
    questions = [f"ask-{slug(each.name)}" for each in (*Doubt, *Problem, *Blindness)]
    withdrawals = [f"withdrawn-{slug(each.name)}" for each in Retraction]
    assert not [call for call in questions + withdrawals if call not in recordings]
    assert len({recordings.next_wording("your-throw") for _ in range(4)}) == 4
    assert number_calls(12_507) == ["number-12", "thousand", "number-500", "number-7"]


def said(rig):
    calls = [call for each in rig.app.caller.log for call in each]
    rig.app.caller.log.clear()
    return calls


def begun(make_rig, players=None, table=None, **settings):
    rig = make_rig(table or make_table(rounds=1, dice="each-throw", **settings))
    rig.table.start(players or line_up(2), rig.clock.now)
    rig.wait(0.3)
    return rig


def test_a_whole_game_is_called_and_a_name_with_no_recording_goes_by_seat(make_rig):
    rig = begun(make_rig, [regular("Zoë"), regular("Kraken")])
    rig.enter("64221", "1122", "5411", "65466")
    assert said(rig) == [
        *("new-game", "seat-1", "your-throw", "crew-1-1", "needs-5"),
        *("nothing-banked", "needs-5", "last-throw", "crew-2-3", "rescue", "scores-2"),
        *("name-kraken", "your-throw", "to-win-3", "to-tie-2"),
        *("crew-1-3", "midnight", "scores-12", "name-kraken", "wins"),
    ]


@pytest.mark.parametrize(
    ("mode", "calls"),
    [("highlights", ["minimum", "player-2", "your-throw", "to-win-3", "to-tie-2"]), ("none", [])],
)
def test_the_landlord_chooses_highlights_or_nothing(make_rig, mode, calls):
    rig = begun(make_rig, caller=mode)
    rig.enter("65411", "stand", "61111")
    assert said(rig) == calls


def test_a_correction_is_called_once_and_cuts_off_the_old_call(make_rig):
    rig = begun(make_rig)
    rig.enter("65433", "stand", "61111")
    said(rig)
    rig.table.correct(1, (6, 5, 4, 3, 6), rig.clock.now)
    rig.step(0.01)
    rig.step(0.01)
    calls = said(rig)
    assert calls == [
        *("correction", "player-1", "scores-9", "player-1", "total", "number-9"),
        *("player-2", "needs-5"),
    ]
    assert set(rig.app.caller._waiting) <= set(calls)


def test_software_dice_are_called_only_once_they_stop_and_never_if_undone_first(make_rig):
    rig = begun(make_rig, table=make_table(dice="software"))
    rig.wait(0.5)
    said(rig)
    rig.press("roll", then=0.5)
    assert not said(rig)
    assert not pygame.mixer.Channel(1).get_busy()
    rig.table.undo(rig.clock.now)
    rig.wait(2)
    assert said(rig) == ["undone", "player-1", "your-throw"]
    assert pygame.mixer.Channel(1).get_busy()


def test_a_question_is_called(make_rig):
    rig = begun(make_rig, table=make_table(sensor=ScriptedSensor()))
    rig.table.sensor.rest("A6 B5? C3 D2 E2")
    rig.wait(3)
    assert said(rig)[-1] == "ask-cocked"


def test_a_withdrawn_throw_is_called_with_its_reason_and_not_again(make_rig):
    rig, near, far = begun(make_rig, table=make_table(sensor=ScriptedSensor())), 1j, -1j
    for dice, side in (("A6 B5 C4 D2 E3", near), ("", 0), ("f6 g1 h1 i2 j2", near), ("", 0)):
        rig.table.sensor.rest(dice, side)
        rig.wait(2)
    assert "crew-1-1" in said(rig)
    rig.table.sensor.rest("A5 B1 C2 D2 E3", far)
    rig.wait(2)
    assert said(rig) == ["withdrawn-handling", "player-2", "needs-6"]


def test_a_blind_player_hears_the_buttons_the_menus_and_the_game(make_rig):
    rig = make_rig(make_table(caller="menus", dice="software", rounds=1))
    heard = said(rig)
    assert heard[:2] == ["button-roll", "say-play"]
    rig.press("roll fix")
    heard += said(rig)
    assert "say-play-the-computer" in heard
    for _ in range(12):
        rig.press("stand")
    rig.choose("Play the computer")
    while not rig.table.state.over:
        rig.press("stand" if "say-stand-on" in heard[-8:] else "roll")
        heard += said(rig)
    rig.wait(4)
    heard += said(rig)
    assert heard[heard.index("say-play-again") - 1] == "button-roll"
    assert not {call for call in heard if call not in rig.app.caller.recordings}


def test_the_pubs_own_recordings_replace_ours_and_a_bad_one_is_named(make_rig, tmp_path):
    (folder := tmp_path / "voice").mkdir()
    for name in ("Midnight.wav", "name-Zoë.2.wav"):
        with wave.open(str(folder / name), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(1600))
    (folder / "minimum.mp3").write_text("not sound")
    (folder / "midnite.wav").touch()
    table = make_table(Journal(tmp_path / "journal.sqlite"))
    rig, notices = begun(make_rig, table=table), set()
    for _ in range(3):
        rig.skip(6)
        notices.add(rig.app.health.notice(rig.clock.now))
    assert notices == {
        "Skipped minimum.mp3: not a WAV, Ogg, FLAC or MP3 recording",
        "Skipped midnite.wav: there is no call of that name",
    }
    recordings = rig.app.caller.recordings
    assert recordings.next_wording("midnight")[:4] == b"RIFF"
    assert recordings.next_wording("minimum")[:4] == b"OggS"
    rig.table.start([regular("Zoë")], rig.clock.now)
    rig.wait(0.3)
    assert said(rig)[-2:] == ["name-zoë", "your-throw"]


@pytest.mark.parametrize(
    ("file", "name", "someone_else"),
    [
        ("name-ju\N{COMBINING DIAERESIS}rgen.wav", "Jürgen", "Ju"),
        ("name-J.R..wav", "J.R.", "J"),
        ("Name-J.R..2.wav", "JR", "J"),
        ("name-oneil.wav", "O'Neil", "Neil"),
        ("name-o-neil.loud.wav", "O\N{RIGHT SINGLE QUOTATION MARK}Neil", "O"),
        ("name-Dr. Jo.wav", "Dr Jo", "Dr"),
    ],
)
def test_a_name_is_found_however_its_file_is_written(tmp_path, file, name, someone_else):
    (tmp_path / file).write_bytes(b"sound")
    with closing(Recordings(Language.ENGLISH, tmp_path)) as recordings:
        recordings.look_for_changes()
        recordings.note_check(recordings.unchecked[0], plays=True)
        assert recordings.next_wording(own_name_call(name)) == b"sound"
        assert own_name_call(someone_else) not in recordings
