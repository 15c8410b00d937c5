"""Groups landings that belong together, and measures how they came. No rules are known."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from kiosk.rules.turn import DICE, Faces
from vision.tracker.landings import Arrival, Landing, TrayState

Dice = tuple[Landing, ...]

# Set on drawn and filmed clips.
_JOINING_SECONDS = 0.45  # between one die stopping and the next setting off
_ROLLING_SECONDS = 0.8  # how long a decision waits for something that is still rolling
_UNCOVERING_SECONDS = 0.25  # and for a hand or cup that may be hiding more dice
_SETTLED_SECONDS, _LONGEST_SPIN_SECONDS = 0.9, 8.0
_SPIN_PAUSE_SECONDS = 0.4  # a spinning die can look the same in a few frames running
_SLIDING_SECONDS = 1.5
_MOST_DICE = 12
_BRIEF_ABSENCE_SECONDS = 4.0  # too short for a second throw


def faces_of(dice: Iterable[Landing]) -> Faces:
    return tuple(sorted(each.die.face for each in dice))


def ids_of(dice: Iterable[Landing]) -> frozenset[int]:
    return frozenset(each.id for each in dice)


def were_set_down(dice: Sequence[Landing]) -> bool:
    """One by one, with none of them seen to move."""
    gaps = (later - sooner for sooner, later in pairwise(sorted(each.rested for each in dice)))
    placed = all(each.arrival is Arrival.PLACED for each in dice)
    return placed and min(gaps, default=0) > _JOINING_SECONDS


def _with_knocks_settled(dice: Sequence[Landing], first_id: int, tray: TrayState) -> Dice:
    """A die that was knocked by a later one of the same throw counts where it ended up."""
    lying = ids_of(tray.dice)
    hit = {each.was for each in dice} - lying

    def settled(landing: Landing) -> Landing:
        is_an_older_die = landing.was is None or (
            landing.was < first_id and landing.was not in lying
        )
        return landing if is_an_older_die else replace(landing, was=None)

    return tuple(settled(each) for each in dice if each.id not in hit)


@dataclass(frozen=True)
class Burst:
    """Dice that landed together: a throw, part of one, or only handling."""

    number: int
    dice: Dice
    others: Dice
    """The older dice that were in the tray as the last of these landed."""
    snatched: frozenset[int]
    """Those of its dice that were out of sight before the last had landed."""
    departed: Dice
    """The older dice that have gone out of sight since the burst before, by whatever means."""
    picked_up: tuple["Departure", ...]
    """Those that are known to have gone before the first of these rested, the latest first."""
    away_seconds: float | None
    """If they were found when the camera could see again: for how long it could not."""
    seen_at: float
    first_id: int
    since: float
    """When the burst before came to rest."""

    @property
    def away(self) -> str | None:
        if self.away_seconds is None:
            return None
        return "briefly" if self.away_seconds < _BRIEF_ABSENCE_SECONDS else "long"

    def face_before(self, landing: Landing) -> int:
        """What it showed before it was knocked, if that is what happened to it."""
        return next((old for old in self.departed if old.id == landing.was), landing).die.face

    def had_long_been_lifted(self, landing: Landing) -> bool:
        """Whether every die that it may be, with its face kept, left too early to be sliding."""
        alike = ids_of(old for old in self.departed if old.die.face == landing.die.face)
        early = (each for each in self.picked_up if landing.rested - each.time > _SLIDING_SECONDS)
        return bool(alike) and alike <= ids_of(each.landing for each in early)

    def replaced_by(self, landing: Landing) -> Landing | None:
        """The older die that it may be, turned over."""
        return min(self.departed, key=landing.widths_from, default=None)

    @property
    def rested(self) -> float:
        return max(each.rested for each in self.dice)

    def admits(self, landing: Landing) -> bool:
        return landing.rested - landing.rolled - self.rested < _JOINING_SECONDS

    def is_surely_whole(self, tray: TrayState) -> bool:
        """Whether it is safe to take an earlier throw back on the strength of it."""
        return len(self.dice) >= DICE or tray.time - self.seen_at >= _JOINING_SECONDS

    def may_grow(self, tray: TrayState, in_play: frozenset[int]) -> bool:
        """Whether more dice seem to be on their way, besides the older ones `in_play`."""
        in_view = sum(each.id in in_play and not each.hidden for each in self.others)
        waited = tray.time - self.seen_at
        if len(self.dice) + in_view >= DICE and not any(each.die.problem for each in self.dice):
            return False
        uncovering = tray.hand and self.dice[-1].arrival is Arrival.PLACED
        return waited < max(
            _ROLLING_SECONDS * tray.rolling, _UNCOVERING_SECONDS * (uncovering or bool(self.away))
        )


class Departure(NamedTuple):
    landing: Landing
    time: float
    """When it was last in plain view."""
    reach: int
    gone: bool = False


@dataclass(frozen=True)
class TrayLog:
    tray: TrayState | None = None
    burst: Burst | None = None
    """The latest."""
    bursts: int = 0
    newest_id: int = -1
    departures: tuple[Departure, ...] = ()
    away_seconds: float | None = None
    """For how long the camera was last away, if it has been since it first saw the tray."""
    rolling_at: float = float("-inf")

    @property
    def has_settled(self) -> bool:
        """Whether it is time to speak up about the latest burst."""
        if not (self.tray and self.burst):
            return True
        spinning = self.tray.time - self.rolling_at < _SPIN_PAUSE_SECONDS
        wait = _LONGEST_SPIN_SECONDS if spinning else _SETTLED_SECONDS
        return self.tray.time - self.burst.seen_at >= wait

    def after(self, tray: TrayState) -> "TrayLog":
        before = self.tray or tray
        if before.started != tray.started:  # a new tracker, which numbers its dice afresh
            old = (replace(each, id=-1 - n) for n, each in enumerate(before.dice))
            gone = tuple(Departure(each, tray.time, tray.reach, True) for each in old)
            fresh = TrayLog(
                replace(tray, dice=()), None, self.bursts, -1, gone, tray.time - before.time
            )
            return fresh.after(tray)
        log = replace(
            self,
            tray=tray,
            away_seconds=math.inf if tray.blind else self.away_seconds,
            rolling_at=tray.time if tray.rolling else self.rolling_at,
        )
        if self.tray and tray.dice == before.dice:
            return log
        log = replace(log, departures=self._departures_by(tray), burst=self._reread(tray))
        new = [each for each in tray.dice if each.id > self.newest_id]
        # Dice that were there before the camera ever looked are no throw.
        was_away = log.away_seconds is not None
        arrivals = [each for each in new if each.arrival is not Arrival.FOUND or was_away]
        if arrivals:
            burst = log._with_landings(arrivals, tray)
            log = replace(log, burst=burst, bursts=burst.number)
        return replace(log, newest_id=max((each.id for each in new), default=self.newest_id))

    def _departures_by(self, tray: TrayState) -> tuple[Departure, ...]:
        present = {each.id: each for each in tray.dice}
        known = {each.landing.id: each for each in self.departures}
        for each in self.tray.dice if self.tray else ():
            if (now := present.get(each.id)) and not now.hidden:
                known.pop(each.id, None)
            else:
                reach = tray.reach + (not tray.hand)  # fingers come before an arm can be seen
                since = known.get(each.id) or Departure(each, tray.time, reach)
                known[each.id] = since._replace(gone=now is None)
        return tuple(known.values())[-_MOST_DICE:]

    def _reread(self, tray: TrayState) -> Burst | None:
        """The reader may have made up its mind about a die that was in doubt."""
        if not (burst := self.burst):
            return None
        latest = {each.id: each.die for each in tray.dice}
        dice = tuple(
            replace(each, die=latest.get(each.id, each.die)) if each.die.problem else each
            for each in burst.dice
        )
        dice = _with_knocks_settled(dice, burst.first_id, tray)
        return burst if dice == burst.dice else replace(burst, dice=dice)

    def _with_landings(self, new: list[Landing], tray: TrayState) -> Burst:
        open_burst, first = self.burst, min(new, key=lambda each: each.rested - each.rolled)
        number, first_id = self.bursts + 1, min(each.id for each in new)
        since = open_burst.rested if open_burst else -math.inf
        if open_burst and len(open_burst.dice) < _MOST_DICE and open_burst.admits(first):
            number, first_id, new = open_burst.number, open_burst.first_id, [*open_burst.dice, *new]
            since = open_burst.since
        dice = _with_knocks_settled(new, first_id, tray)
        ids, first = {each.id for each in dice}, dice[0]
        earlier = [each for each in self.departures if each.landing.id not in ids]
        knocked = {each.was for each in dice}
        gone = (each for each in earlier if each.gone and each.landing.id not in knocked)
        return Burst(
            number,
            dice,
            tuple(each for each in tray.dice if each.id not in ids),
            frozenset(ids - {each.id for each in tray.dice if not each.hidden}),
            tuple(each.landing for each in earlier if each.time >= since),
            tuple(
                sorted((e for e in gone if since <= e.time <= first.rested), key=lambda e: -e.time)
            ),
            self.away_seconds if first.arrival is Arrival.FOUND else None,
            tray.time,
            first_id,
            since,
        )
