"""Which sound each announcement gets."""

from kiosk.rules.events import Source
from kiosk.rules.game import Roll
from kiosk.rules.moments import Moment, moment_of
from kiosk.rules.turn import MIDNIGHT
from kiosk.table.announcements import (
    Announcement,
    Asked,
    Restored,
    Scored,
    Started,
    Thrown,
    Undone,
    Withdrawn,
    Won,
)
from kiosk.ui.sound import Cue, Speaker


def _cue_for(roll: Roll) -> Cue:
    before, after = roll.before, roll.after
    if (moment := moment_of(before, after)) is Moment.SINKING:
        return "sinking"
    if moment and moment is not Moment.MINIMUM:
        return "midnight" if after.score >= MIDNIGHT else "rescue"
    gained = len(after.banked) > len(before.banked) or after.score > before.score
    return "bank" if gained and (after.throws_left or after.has_crew) else "miss"


class SoundEffects:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._due: list[Cue | None] = []
        self._rattles = False

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            case Thrown(roll):
                self._due = [_cue_for(roll)]
                self._rattles = roll.throw.source is Source.SOFTWARE
            case Scored(score) if score.turn.is_reported and not self._due:
                self._due = [
                    "midnight" if score.points >= MIDNIGHT else "bank" if score.points else "miss"
                ]
            case Won():
                self._due = ["win"]
            case Asked():
                self._due = ["ask"]
            case Started() | Undone() | Withdrawn() | Restored():
                self._due = [None]

    def play(self, volume: int, is_revealed: bool) -> None:
        """Until the screen has caught up, no sound may give a throw away."""
        if self._rattles:
            self._rattles = False
            self._speaker.play("rattle", volume)
        if self._due and is_revealed:
            self._speaker.play(self._due.pop(), volume)
