"""Groups landings that belong together, and measures how they came. No rules are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from kiosk.rules.turn import DICE, Faces
from vision.tracker.landings import Arrival, Landing, TrayState

Dice = tuple[Landing, ...]

# Set on drawn and filmed clips.
_JOINING_SECONDS = 0.45  # between one die stopping and the next setting off
_SAME_REACH_SECONDS = 4.0  # the longest that one hand takes to lift a die and set it down
_LIFTED_SECONDS = 1.0  # the same, if the hand was not seen to stay
_ROLLING_SECONDS = 0.8  # how long a ruling waits for something that is still rolling
_UNCOVERING_SECONDS = 0.25  # and for a hand or cup that may be hiding more dice
_SETTLED_SECONDS, _LONGEST_SPIN_SECONDS = 0.9, 8.0
_SPIN_PAUSE_SECONDS = 0.4  # a spinning die can look the same in a few frames running
_TURNED_WIDTHS = 1.5  # how far a die strays when a finger rolls it over
_MOST_DICE = 12
# Each pair is where a measure begins to count, and where it counts in full.
_ROLLED_SECONDS = 0.12, 0.3
_SCATTER_WIDTHS = 2.8, 4.5
_SHAKING_SECONDS = 1.1, 1.5


def ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1)


def faces_of(dice: Iterable[Landing]) -> Faces:
    return tuple(sorted(each.die.face for each in dice))


def vigour(dice: Sequence[Landing]) -> float:
    """From 0 for dice that were set down in a huddle, to 1 for dice that rolled or scattered."""
    seen = [each.rolled for each in dice if each.arrival not in (Arrival.UNSEEN, Arrival.FOUND)]
    rolled = ramp(fmean(seen), *_ROLLED_SECONDS) if seen else 0.5
    apart = [one.widths_from(other) for one, other in combinations(dice, 2)]
    # A hand can easily set two dice down far apart.
    telling = len(dice) > 2 or any(each.arrival is not Arrival.PLACED for each in dice)
    return max(rolled, ramp(fmean(apart), *_SCATTER_WIDTHS) if apart and telling else 0)


def were_set_down(dice: Sequence[Landing]) -> bool:
    """One by one, with none of them seen to move."""
    gaps = (later - sooner for sooner, later in pairwise(sorted(each.rested for each in dice)))
    placed = all(each.arrival is Arrival.PLACED for each in dice)
    return placed and min(gaps, default=0) > _JOINING_SECONDS


def _with_knocks_settled(dice: Sequence[Landing], first_id: int, tray: TrayState) -> Dice:
    """Of the landings that may be one older die, the nearest is taken for it."""
    lying = {each.id for each in tray.dice}

    def settled(landing: Landing) -> Landing:
        if landing.was is None:
            return landing
        if landing.was >= first_id or landing.was in lying:  # it was in this throw, or is found
            return replace(landing, arrival=Arrival.TUMBLED, was=None)
        nearest = min((each for each in dice if each.was == landing.was), key=lambda e: e.travelled)
        return replace(landing, arrival=Arrival.KNOCKED if landing is nearest else Arrival.TUMBLED)

    hit = {each.was for each in dice} - lying
    return tuple(settled(each) for each in dice if each.id not in hit)


def side_of(dice: Sequence[Landing]) -> complex:
    return sum(each.side for each in dice) / len(dice)


@dataclass(frozen=True)
class Burst:
    """Dice that landed together: a throw, part of one, or only handling."""

    number: int
    dice: Dice
    others: Dice
    """The older dice that were in the tray as the last of these landed."""
    lifted: Dice
    """What the hand that brought these had picked up or was covering."""
    snatched: frozenset[int]
    """Those of its dice that were out of sight before the last had landed."""
    haste: float
    """From 0 to 1: how little time there was to shake the dice since the last was picked up."""
    seen_at: float
    first_id: int

    @property
    def just_lifted(self) -> Faces:
        return faces_of(self.lifted)

    @property
    def turned(self) -> Landing | None:
        """The die that its only landing has taken the place of, without having been thrown."""
        die = self.dice[0]
        if len(self.dice) > 1 or (die.arrival is not Arrival.KNOCKED and vigour(self.dice)):
            return None
        old = min(self.lifted, key=die.widths_from, default=None)
        return old if old and (old.id == die.was or die.widths_from(old) < _TURNED_WIDTHS) else None

    @property
    def rested(self) -> float:
        return max(each.rested for each in self.dice)

    @property
    def is_found(self) -> bool:
        return self.dice[0].arrival is Arrival.FOUND

    def admits(self, landing: Landing) -> bool:
        return landing.rested - landing.rolled - self.rested < _JOINING_SECONDS

    def is_surely_whole(self, tray: TrayState) -> bool:
        """Whether it is safe to take an earlier throw back on the strength of it."""
        return len(self.dice) >= DICE or tray.time - self.seen_at >= _JOINING_SECONDS

    def may_grow(self, tray: TrayState) -> bool:
        """Whether more dice seem to be on their way."""
        in_view = sum(not (each.hidden or each.outside) for each in self.others)
        waited = tray.time - self.seen_at
        if len(self.dice) + in_view >= DICE and not any(each.die.problem for each in self.dice):
            return False
        uncovering = tray.hand and self.dice[-1].arrival is Arrival.PLACED
        return waited < max(
            _ROLLING_SECONDS * tray.rolling, _UNCOVERING_SECONDS * (uncovering or self.is_found)
        )


class _Departure(NamedTuple):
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
    departures: tuple[_Departure, ...] = ()
    sight_lost: bool = False
    """Whether the camera has been away since it first saw the tray."""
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
            gone = tuple(_Departure(each, tray.time, tray.reach, True) for each in old)
            fresh = TrayLog(replace(tray, dice=()), None, self.bursts, -1, gone, sight_lost=True)
            return fresh.after(tray)
        log = replace(
            self,
            tray=tray,
            sight_lost=self.sight_lost or bool(tray.blind),
            rolling_at=tray.time if tray.rolling else self.rolling_at,
        )
        if self.tray and tray.dice == before.dice:
            return log
        log = replace(log, departures=self._departures_by(tray), burst=self._reread(tray))
        new = [each for each in tray.dice if each.id > self.newest_id]
        # Dice that were there before the camera ever looked are no throw.
        arrivals = [each for each in new if each.arrival is not Arrival.FOUND or log.sight_lost]
        if arrivals:
            burst = log._with_landings(arrivals, tray)
            log = replace(log, burst=burst, bursts=burst.number)
        return replace(log, newest_id=max((each.id for each in new), default=self.newest_id))

    def _departures_by(self, tray: TrayState) -> tuple[_Departure, ...]:
        present = {each.id: each for each in tray.dice}
        known = {each.landing.id: each for each in self.departures}
        for each in self.tray.dice if self.tray else ():
            if (now := present.get(each.id)) and not now.hidden:
                known.pop(each.id, None)
            else:
                since = known.get(each.id) or _Departure(each, tray.time, tray.reach)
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
        if open_burst and len(open_burst.dice) < _MOST_DICE and open_burst.admits(first):
            number, first_id, new = open_burst.number, open_burst.first_id, [*open_burst.dice, *new]
        dice = _with_knocks_settled(new, first_id, tray)
        ids, first = {each.id for each in dice}, dice[0]
        earlier = [each for each in self.departures if each.landing.id not in ids]
        lifted = [each.landing for each in earlier if _is_in_one_move(each, first)]
        knocked = {each.was for each in dice}
        gone = (each for each in earlier if each.gone and each.landing.id not in knocked)
        picked_up = [each.time for each in gone if each.time <= first.rested]
        shaken = first.rested - max(picked_up, default=float("-inf"))
        return Burst(
            number,
            dice,
            tuple(each for each in tray.dice if each.id not in ids),
            tuple(lifted),
            frozenset(ids - {each.id for each in tray.dice if not each.hidden}),
            1 - ramp(shaken, *_SHAKING_SECONDS),
            tray.time,
            first_id,
        )


def _is_in_one_move(departure: _Departure, landing: Landing) -> bool:
    longest = _SAME_REACH_SECONDS if departure.reach == landing.reach else _LIFTED_SECONDS
    return not departure.gone or landing.rested - departure.time < longest
