"""From a scene to a ruling: a throw, a question, or nothing."""

from dataclasses import replace

from kiosk.referee.rulings import Ask, Doubt, Memory, Ruling
from kiosk.referee.scene import Dice, Scene, faces_of
from kiosk.rules.events import Keep, Source, Throw
from kiosk.rules.state import State
from kiosk.rules.turn import DICE
from vision.dice import Problem
from vision.snapshot import Seen, Snapshot

LATE_SECONDS = 2.0
"""Dice that roll in this soon after a cargo throw, and make it five, were all one throw."""


def _nothing_thrown(scene: Scene, memory: Memory) -> Ruling:
    memory, turn = replace(memory, waiting=0, knocked=False), scene.state.turn
    if any(seen.rolled for seen in scene.smudges):
        return Ruling(memory, ask=Ask(Problem.UNCLEAR, faces_of(scene.smudges)))
    if put_down := [s for s in scene.old if s.id in memory.put_down and s.seen is Seen.NEW]:
        return Ruling(memory, ask=Ask(Doubt.PUT_DOWN, faces_of(put_down)))
    slid = faces_of(seen for seen in scene.moved if seen.seen is Seen.SLID)
    if turn.throws and slid == turn.loose and not memory.by_hand:
        return Ruling(memory, ask=Ask(Doubt.SAME_FACES, slid))
    return Ruling(memory, cleared=scene.cleared)


def _put_back(scene: Scene, memory: Memory) -> Ruling:
    if scene.snapshot.obstructed and not scene.snapshot.lasted:
        return Ruling(memory)
    # From a cup, a die can land just where it lay before, and seem only to have been hidden.
    back = sum(seen.seen is Seen.WAS_HIDDEN for seen in scene.moved)
    coincidence = back and not memory.by_hand and back + len(scene.fresh) == scene.need
    throw_is_due = scene.state.turn.throws and (coincidence or not scene.loose_untouched)
    # One die short is allowed for, as the reader may have missed it.
    least = 1 if scene.state.turn.keepable or not memory.by_hand else scene.need - 1
    could_be_one = len(scene.fresh) >= least
    memory = memory.settled(scene.snapshot)
    if not (throw_is_due and could_be_one):
        return Ruling(memory)
    memory = replace(memory, put_down=frozenset(seen.id for seen in scene.fresh))
    return Ruling(memory, ask=Ask(Doubt.PUT_DOWN, faces_of(scene.fresh)))


def _wrong_count(scene: Scene, thrown: Dice, knocked: bool) -> Ask:
    faces, state = faces_of(thrown), scene.state
    need = DICE if state.cargo_waiting and len(thrown) > 3 else scene.need
    if knocked and len(thrown) > need:
        return Ask(Doubt.KNOCKED, faces)
    if len(thrown) > need:
        return Ask(Doubt.TOO_MANY, faces, (len(thrown), need))
    if scene.smudges:
        return Ask(Problem.UNCLEAR, faces_of([*thrown, *scene.smudges]))
    if state.turn.keepable and len(thrown) == 1:
        return Ask(Doubt.NONE_KEPT, faces)
    return Ask(Doubt.TOO_FEW, faces, (len(thrown), need))


def _objection(scene: Scene, thrown: Dice, kept: int | None) -> Ask | None:
    """To a throw that has the right number of dice."""
    faces, memory, turn = faces_of(thrown), scene.memory, scene.state.turn
    if not scene.arrived and len(scene.fresh) < memory.waiting - memory.knocked:
        return Ask(Doubt.DICE_TAKEN, faces)
    if turn.has_crew and len(thrown) == DICE:
        by_hand = [s for s in thrown if s.seen is Seen.SLID or (scene.rolled and not s.rolled)]
        if not set(turn.banked) <= set(faces_of(by_hand)):
            return None
        return Ask(Doubt.WHOSE_THROW, faces_of(scene.fresh))
    if turn.has_crew and len(scene.smudges) >= DICE - len(thrown):
        return Ask(Problem.UNCLEAR, faces)
    if not kept and len(thrown) < DICE and (left := scene.left_unthrown(thrown)):
        return Ask(Doubt.LEFT_IN_TRAY, faces, left)
    return None


def _accept(scene: Scene, thrown: Dice, kept: int | None, source: Source) -> Ruling:
    state, snapshot = scene.state, scene.snapshot
    memory = replace(
        scene.memory.settled(snapshot),
        latest=frozenset(seen.id for seen in thrown),
        by_hand=scene.rolled,
        cargo_thrown_at=snapshot.time if state.cargo_waiting and len(thrown) == 2 else None,
    )
    throw = Throw(faces_of(thrown), source)
    return Ruling(memory, (Keep(kept), throw) if kept else (throw,))


def _late_dice(scene: Scene) -> Dice:
    """All five, if the last cargo throw turns out to have been the start of a new turn."""
    thrown_at = scene.memory.cargo_thrown_at
    if thrown_at is None or scene.snapshot.time - thrown_at > LATE_SECONDS:
        return ()
    early = [seen for seen in scene.old if seen.id in scene.memory.latest]
    late = [seen for seen in scene.fresh if not seen.die.problem]
    return early + late if (len(early), len(late)) == (2, 3) and scene.rolled else ()


def _fresh_dice(scene: Scene, memory: Memory, source: Source) -> Ruling:
    state, snapshot, thrown = scene.state, scene.snapshot, scene.thrown
    kept = scene.kept_die(thrown)
    fits = kept or len(thrown) == scene.need or state.implies_stand(len(thrown))
    if not scene.memory.waiting:
        from_a_cup = fits and len(thrown) > 1 and not (memory.by_hand or scene.loose_untouched)
        put_back = (scene.only_put_down and not from_a_cup) or (kept and scene.one_strayed)
        if not scene.arrived or put_back:
            return _put_back(scene, replace(memory, waiting=0))
    if not fits:
        return Ruling(memory, ask=_wrong_count(scene, thrown, memory.knocked))
    if objection := _objection(scene, thrown, kept):
        return Ruling(memory, ask=objection)
    may_be_five = state.cargo_waiting and len(thrown) < DICE and not scene.old
    if may_be_five and snapshot.obstructed and not snapshot.lasted:
        return Ruling(memory)
    return _accept(scene, thrown, kept, source)


def judge(state: State, snapshot: Snapshot, memory: Memory, source: Source) -> Ruling:
    if snapshot.baseline:  # a new watcher numbers its dice afresh
        return Ruling(Memory().settled(snapshot))
    scene = Scene(state, snapshot, memory)
    if five := _late_dice(scene):
        memory = replace(memory.settled(snapshot), latest=frozenset(seen.id for seen in five))
        return Ruling(memory, (Throw(faces_of(five), source),), replaces_last=True)
    fresh = scene.fresh
    doubts = [seen.die.problem for seen in fresh if seen.die.problem]
    if not state.person_to_play:
        return Ruling(memory.settled(snapshot), out_of_turn=() if doubts else faces_of(fresh))
    if scene.arrived:
        knocked = bool(scene.knocked) or (memory.knocked and len(fresh) == memory.waiting)
        memory = replace(memory, waiting=len(fresh), knocked=knocked)
    memory = replace(memory, lying=faces_of(scene.old))
    if snapshot.problem == "dark" or (fresh and (snapshot.problem or doubts)):
        problem = snapshot.problem or min(doubts, key=lambda code: code == "unclear")
        return Ruling(memory, ask=Ask(Problem(problem), faces_of(fresh)))
    return _fresh_dice(scene, memory, source) if fresh else _nothing_thrown(scene, memory)
