"""The ways in which dice can come to rest without being thrown."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kiosk.referee.bursts import Burst, Dice, faces_of, ids_of
from kiosk.referee.chances import CERTAIN, IMPOSSIBLE, Chance, people
from kiosk.referee.evidence import Habit, Handful, chance_of_faces, chance_of_places
from kiosk.referee.faces import face_chances, needs_putting_right
from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis, Remark, go_of
from kiosk.referee.sorting import Case
from kiosk.rules.turn import DICE
from vision.tracker.landings import Landing


def _by_whom(start: Hypothesis, handful: Handful, row: str) -> Chance:
    """An onlooker is about as likely to touch the dice as a friend is to begin a turn."""
    thrower = start.habits[start.played[-1].seat] if start.played else Habit()
    same = thrower.chance_of(handful.arm, False, start.last_arm)
    if not (start.is_between_turns and start.state.players):
        return same
    following = start.habits[start.standing.seat].chance_of(handful.arm, False)
    return (
        people("handler", row, "same_arm") * same
        + people("handler", row, "next_player") * following
    )


def _nearest_alike(landing: Landing, dice: Dice) -> Landing:
    return min(dice, key=lambda old: (old.die.face != landing.die.face, landing.widths_from(old)))


def _taken_from(case: Case, group: str, faces: Counter[int]) -> Chance:
    """That the dice are some of those `faces`, and have kept them."""
    dice, most = case.dice, faces.total()
    if not (0 < len(dice) <= most and (kept := chance_of_faces(dice, faces))):
        return IMPOSSIBLE
    share = "all" if len(dice) == most else "one" if len(dice) == 1 else "some"
    chance = people("share_moved", group, share) if most > 1 else CERTAIN
    chance *= kept / (most - 2 if share == "some" else 1)
    lifted = case.burst.departed
    if group == "just_lifted":
        chance *= chance_of_places(((new, _nearest_alike(new, lifted)) for new in dice), "move")
    return chance


def _moved(case: Case) -> Chance:
    crew, loose = case.left.crew_out, case.left.loose_out
    lifted = Counter(faces_of(e for e in case.burst.departed if not needs_putting_right(e)))
    groups = {"just_lifted": lifted, "crew": crew, "loose": loose, "any": crew + loose}
    row = "loose_in_hand" if loose else "loose_lying"
    ways = (people("moved", row, name) * _taken_from(case, name, groups[name]) for name in groups)
    return sum(ways, IMPOSSIBLE)


def _dropped(case: Case) -> Chance:
    row = "last_chance" if case.start.situation == "last_chance" else "mid_turn"
    row, count = "between_turns" if case.start.is_between_turns else row, len(case.dice)
    if count == 1 or count >= DICE:
        return people("dropped", row, "one" if count == 1 else "five")
    few = people("dropped", row, "few") * (1 / 3)
    if not (case.left.picked_up == "none" and count == DICE - case.left.lying.total()):
        return few
    # Whoever drops the crew back has left the other dice lying, as when banking.
    left_lying = people("picked_up", "bank", "none").against(people("picked_up", "drop", "none"))
    return few + people("dropped", row, "crew") * left_lying


def _turned(case: Case) -> Chance:
    pairs = [(new, old) for new in case.dice if (old := case.burst.replaced_by(new))]
    # Righting a die that could not be read is the rest of its throw.
    if not 0 < len(pairs) <= 2 or any(old.die.problem for _, old in pairs):
        return IMPOSSIBLE
    faces = math.prod(1.2 * (1 - face_chances(new.die).get(old.die.face, 0)) for new, old in pairs)
    return (
        people("turned", "any", "one" if len(pairs) == 1 else "two")
        * chance_of_places(pairs, "turn")
        * faces
    )


def _set_right(case: Case) -> Chance:
    """That banked dice which a throw knocked over have been turned back where they lie."""
    pairs = [(new, case.burst.replaced_by(new)) for new in case.dice]
    righted = [(new, old) for new, old in pairs if old and old.id in case.start.overturned]
    if not righted or righted != pairs:
        return IMPOSSIBLE
    faces = Counter(case.start.to_bank)
    return _taken_from(case, "to_bank", faces) * chance_of_places(righted, "turn")


def _going_on(
    hypothesis: Hypothesis, burst: Burst, moved: Dice, chance: Chance
) -> Hypothesis | None:
    after = replace(hypothesis.times(chance), in_play=hypothesis.in_play | ids_of(moved))
    if after.part and (part := after.part.as_it_lies(burst, moved)):
        return replace(after, part=part, in_play=after.in_play - ids_of(part.dice))
    if after.part:
        return after.with_part_given_up
    remark = after.entries[-1].remark if after.entries else None
    is_turned_back = remark and remark == Remark(Doubt.TURNED, faces_of(burst.dice))
    return replace(after, entries=after.entries[:-1]) if is_turned_back else after


def _with_turning_noted(hypothesis: Hypothesis, burst: Burst) -> Hypothesis:
    """A loose die that now shows another face counts as it fell, and is queried until put back."""
    state, old, new = hypothesis.state, burst.replaced_by(burst.dice[0]), burst.dice[0]
    if not (old and old.id in hypothesis.in_play and old.die.face in state.turn.loose):
        return hypothesis
    if new.die.problem or old.die.problem or new.die.face == old.die.face:
        return hypothesis
    if hypothesis.part or not (state.turn.has_crew or new.die.face in state.rules.berths):
        return hypothesis  # it changes nothing
    remark = Remark(Doubt.TURNED, (old.die.face,))
    entry = Entry(burst.number, go_of(state), state.seat, (new.die.face,), new.rested, (), remark)
    return replace(hypothesis, entries=(*hypothesis.entries, entry))


def as_handling(case: Case) -> Iterator[Hypothesis]:
    start, burst, dice, moved, chance, handful, left, least = case
    to_bank = Counter(start.to_bank)
    # While no other die has been picked up, either of two that are alike may be the banked one.
    lifted = Counter(faces_of(burst.departed) if left.picked_up != "all" else ())
    may_bank = to_bank & (left.crew_out | lifted)
    cargo_out = left.loose_out if start.may("put_back") else Counter[int]()
    ways = {
        "bank": _taken_from(case, "to_bank", may_bank) + _set_right(case),
        "move": _moved(case),
        "put_back": _taken_from(case, "cargo", cargo_out),
        "drop": _dropped(case),
        "turn": _turned(case),
    }
    # With no dice, nobody did anything, and the landings came as moved ones do.
    for act, details in (ways if dice else {"move": CERTAIN}).items():
        if not details.p:
            continue
        whole = chance * details * handful.chance_if(act)
        whole *= start.chance_of(act, burst, bool(dice)) * left.chance_while(act)
        if start.chance.p * whole.p <= least / 10:
            continue
        is_a_handful = act == "drop" and len(dice) == DICE
        whole *= _by_whom(start, handful, "all_five" if is_a_handful else act)
        kept_their_faces = act not in ("drop", "turn")
        after = _going_on(start, burst, moved + dice * kept_their_faces, whole)
        if not after:
            continue
        rest = tuple((to_bank - Counter(faces_of(dice))).elements()) if act == "bank" else ()
        after = replace(
            after,
            was_dropped=after.was_dropped or (act == "drop" and len(dice) > 1),
            to_bank=rest,
            is_tidying=bool(rest) if act == "bank" else kept_their_faces,
            last_arm=handful.arm.filled_from(start.last_arm),
        )
        is_turned = act == "turn" or (not dice and burst.dice[0].was is not None)
        yield _with_turning_noted(after, burst) if is_turned else after
