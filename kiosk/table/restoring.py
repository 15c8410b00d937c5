"""Undo for changes that are no move of any game: the line-up, and the start of a rematch."""

from dataclasses import replace

from kiosk.rules.evening import Evening

_MOST_KEPT = 20


def _can_be_restored(before: Evening, after: Evening) -> bool:
    """Never if it would take back a throw, or bring back a match or an abandoned game."""
    old, new = before.game, after.game
    if not (old and new):
        return False
    if old is new:
        return before.latecomers != after.latecomers
    if old.competition or new.competition:
        return False
    if old.state.finished:  # a rematch that its first throw has ended has a result of its own
        return before.game_number != after.game_number and not new.state.finished
    return not (old.state.begun or old.undone or new.state.begun)


def after_change(
    earlier: tuple[Evening, ...], before: Evening, after: Evening
) -> tuple[Evening, ...]:
    """The evenings that undo can go back to, the latest last."""
    if earlier and after.game is earlier[-1].game and after.latecomers == earlier[-1].latecomers:
        return earlier[:-1]
    if _can_be_restored(before, after):
        return (*earlier, before)[-_MOST_KEPT:]
    return earlier if after.game is before.game and after.unseated == before.unseated else ()


def restored(earlier: Evening, now: Evening) -> Evening:
    return replace(earlier, dice=now.dice, hints=now.hints)
