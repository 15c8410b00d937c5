"""Everything on screen survives a power cut, and no undo buys anything."""

from contextlib import closing
from dataclasses import replace

import pytest

from kiosk.rules.evening import DiceChoice, Evening
from kiosk.rules.events import Source, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import history
from kiosk.store import journal as journal_module
from kiosk.store.evenings import write_evening
from kiosk.store.journal import Journal
from kiosk.table import commands
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor
from tests.random_evenings import play_evenings


def test_fifty_thousand_random_inputs_with_power_cuts(tmp_path, monkeypatch):
    tally = play_evenings(tmp_path, monkeypatch, 50_000, seed=1)
    print(dict(tally))  # for docs/figures.md; pytest shows it with -s
    assert len(tally) == 15
    assert min(tally.values()) >= 10


def _forgetting_the_dice(database, evening, game_id):
    write_evening(database, replace(evening, dice=None), game_id)


def _known_by_name(player, dice, total, won, roster, seat=history._seat):
    person = player.is_regular and roster.called(player.name)
    return seat(person.player if person else player, dice, total, won, roster)


def _without_leavers(evening, balances=Evening.balances.fget):
    return balances(replace(evening, unseated=()))


@pytest.mark.parametrize(
    ("owner", "name", "broken", "finding"),
    [
        (journal_module, "write_evening", _forgetting_the_dice, "resumed another evening"),
        (journal_module, "write_club", lambda *given: None, "out of step"),
        (history, "_seat", _known_by_name, "moved to someone else"),
        (Journal, "saved", property(lambda self: self._latest.evening), "resumed another evening"),
        (Evening, "balances", property(_without_leavers), "tokens do not add up"),
        (Game, "faces_owed", (), "bought other dice"),
        (Game, "changed_with_hindsight", False, "bought a record"),
    ],
    ids=[
        "dice-not-stored",
        "club-not-stored",
        "known-by-name",
        "saved-too-soon",
        "leavers-dropped",
        "fresh-dice",
        "hindsight",
    ],
)
def test_the_random_inputs_find_a_broken_table(tmp_path, monkeypatch, owner, name, broken, finding):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=finding):
        play_evenings(tmp_path, monkeypatch, 50_000, seed=1)


def test_the_winners_screen_comes_back_with_its_tokens_dice_and_latecomers(make_rig, tmp_path):
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    rig.table.start(line_up(2), 0, Rules(format="pot"))
    rig.table.send(commands.ChooseDice(DiceChoice.ENTERED), 0)
    for pot in range(5):
        rig.table.send(commands.Start(Rules(format="pot")), rig.clock.now)
        rig.enter("65466")
        if pot == 4:
            rig.table.send(commands.AddPlayer(), rig.clock.now)
        rig.enter("65411", "stand")
    rig.wait(3)
    shown = rig.text
    rig.app.close()
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        rig = make_rig(make_table(journal))
        rig.wait(3)
        assert [balance.tokens for balance in rig.view.balances] == [5, -5]
        assert rig.view.source is Source.ENTERED
        assert rig.text == shown
        assert all(
            words in shown for words in ("1 waiting", "| 5 | Player 1 |", "| -5 | Player 2 |")
        )


def test_undo_never_drops_a_rematch_that_ended_with_its_first_throw(make_rig):
    rig = make_rig(make_table(sensor=ScriptedSensor()))
    rig.table.start(line_up(1), rig.clock.now, Rules(rounds=1))
    for dice in ("A6 B5 C4 D6 E6", "", "F6 G5 H4 I6 J6"):
        rig.table.sensor.rest(dice)
        rig.wait(6)
    assert (rig.view.evening.game_number, rig.table.state.over) == (2, True)
    rig.table.send(commands.UndoLast(), rig.clock.now)
    assert (rig.view.evening.game_number, rig.table.state.over) == (2, False)
