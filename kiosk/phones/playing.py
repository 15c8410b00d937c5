"""A turn by phone, one tap a move, and asking the table for a correction."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement

from kiosk.phones.sheet import Done, Filled, Key, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.rules.contest import FIVE_ALIKE, Stage
from kiosk.rules.events import Declare, Source, Throw
from kiosk.rules.game import Step
from kiosk.rules.options import CargoReroll, Rules
from kiosk.rules.reports import cargo_worth, faces_banking
from kiosk.rules.turn import DICE, Faces, Turn, possible_scores
from kiosk.table import commands
from kiosk.table.commands import Command
from kiosk.text.captions import what_undo_does
from kiosk.text.language import tr, tr_plural
from kiosk.text.play import name_of_score, summary_of
from kiosk.text.settings import berth_names
from kiosk.text.words import listed, name_of, spaced
from kiosk.userfiles import BadInputError

_FACES = range(1, 7)
Move = tuple[str, Command, Faces]
"""Its words, its command, and any dice that stand for the words."""
Group = tuple[str, list[Move]]


def _whole_scores(rules: Rules) -> list[int]:
    return [*possible_scores(rules), *[FIVE_ALIKE] * rules.five_of_a_kind]


def _reported(turn: Turn, aboard: int, cargo: Faces = (), keep: int | None = None) -> Command:
    turn = turn.keeping(keep) if keep else turn
    return commands.EnterDice(faces_banking(turn, aboard, cargo), keep, is_reported=True)


def _throw_by_throw(turn: Turn) -> Iterator[Group]:
    rules, had, names = turn.rules, len(turn.banked), berth_names(turn.rules)
    if not turn.has_crew:
        short: list[Move] = [
            (listed(names[had:n]) if n > had else tr("Nothing"), _reported(turn, n), ())
            for n in range(had, len(names))
        ]
        if rules.five_of_a_kind and not had:
            short.append((tr("Five of a kind"), commands.EnterDice((1,) * DICE, None, True), ()))
        yield tr("What was banked?"), short
    title = (
        tr("Or throw again. What is the cargo?")
        if turn.has_crew
        else tr("Or all three, and a cargo of")
    )
    if rules.cargo_reroll is CargoReroll.EITHER:
        pairs = combinations_with_replacement(_FACES, 2)
        yield title, [(spaced(pair), _reported(turn, 3, pair), pair) for pair in pairs]
    else:
        cargoes = possible_scores(rules)[1:]
        yield (
            title,
            [(name_of_score(n), _reported(turn, 3, cargo_worth(rules, n)), ()) for n in cargoes],
        )
    for kept in turn.keepable:
        title = tr("Or keep the {face}, and the other die shows", face=kept)
        yield title, [(str(face), _reported(turn, 3, (face,), kept), (face,)) for face in _FACES]


def _moves(visit: Visit) -> Iterator[Group]:
    view, state = visit.view, visit.view.state
    if commands.RollDice in view.legal:
        label = tr_plural("Throw {n} die", "Throw {n} dice", state.dice_to_throw)
        throws: list[Move] = [
            (tr("Throw again") if state.cargo_waiting else label, commands.RollDice(), ())
        ]
        keepable = () if state.turn.kept else state.turn.keepable
        throws += [(tr("Keep the {face}", face=n), commands.RollDice(n), ()) for n in keepable]
        yield "", throws
    elif view.source is not Source.ENTERED or commands.EnterDice not in view.legal:
        return
    elif state.stage is Stage.OPENING:
        yield (
            tr("Which die did you throw?"),
            [(str(n), commands.EnterDice((n,)), (n,)) for n in _FACES],
        )
    elif view.scores_whole_turns:
        scores = _whole_scores(state.rules)
        yield (
            tr("What did you score?"),
            [(name_of_score(n), commands.EnterScore(n), ()) for n in scores],
        )
    else:
        yield from _throw_by_throw(state.turn)


def add_turn(sheet: Sheet, visit: Visit) -> None:
    """Under a camera the dice speak for themselves, so there is nothing to tap."""
    view, name = visit.view, f"move-{visit.kiosk.game_revision}"
    is_by_phone = view.rolls_for_people or view.source is Source.ENTERED
    if not (visit.is_my_turn and is_by_phone) or visit.kiosk.showing(visit.now).is_behind:
        return
    if commands.StandOnCargo in view.legal:
        words = tr("Stand on {score}", score=view.state.turn.score)
        stand = Key(words, partial(visit.obey, commands.StandOnCargo()))
        sheet.keys(f"{name}-stand", [stand], style="stand")
    for number, (label, moves) in enumerate(_moves(visit)):
        keys = (Key(text, partial(visit.obey, command), faces) for text, command, faces in moves)
        sheet.keys(f"{name}-{number}", keys, label, "play")


def _ask(visit: Visit, what: str, command: Command) -> Done:
    context, who = visit.context, name_of(visit.me) if visit.me else ""
    words = tr("{name}'s phone asks: {what}", name=who, what=what)
    return visit.ask_at_the_table(words, partial(context.inbox.put, command))._replace(go="/")


def _change_score(visit: Visit, step: Step, who: str, filled: Filled) -> Done:
    if (points := filled.number("score", 0, FIVE_ALIKE)) not in _whole_scores(step.before.rules):
        raise BadInputError(tr("No turn scores that."))
    what = tr("Change {name}'s score to {score}?", name=who, score=name_of_score(points))
    return _ask(visit, what, commands.CorrectScore(step, points))


def _change_dice(visit: Visit, step: Step, who: str, count: int, filled: Filled) -> Done:
    faces = tuple(filled.number(f"die-{n}", 1, 6) for n in range(count))
    what = tr("Change {name}'s dice to {faces}?", name=who, faces=spaced(faces))
    return _ask(visit, what, commands.CorrectThrow(step, faces))


def _add_change(sheet: Sheet, visit: Visit, step: Step, name: str) -> None:
    who, move = name_of(visit.view.state.players[step.thrower or 0]), step.move
    sheet.text(tr("The table has {dice} for {name}.", dice=summary_of(step), name=who))
    if isinstance(move, Declare):
        scores = {str(points): name_of_score(points) for points in _whole_scores(step.before.rules)}
        fields = [choice("score", tr("The right score"), scores, str(move.points))]
        sheet.form(name, fields, tr("Ask the table"), partial(_change_score, visit, step, who))
    elif isinstance(move, Throw) and step.source is not Source.REPORTED:
        faces = {str(face): str(face) for face in _FACES}
        fields = [
            choice(f"die-{n}", tr("Die {number}", number=n + 1), faces, str(face))
            for n, face in enumerate(sorted(move.faces))
        ]
        change = partial(_change_dice, visit, step, who, len(fields))
        sheet.form(name, fields, tr("Ask the table"), change)


def correction_page(sheet: Sheet, visit: Visit) -> None:
    view, name = visit.view, f"correct-{visit.kiosk.game_revision}"
    sheet.heading(tr("Ask for a correction"))
    sheet.text(tr("Nothing changes until someone presses green at the table."), "quiet")
    if not visit.is_seated:
        return
    for step in view.correctable[:1]:
        _add_change(sheet, visit, step, name)
    if commands.UndoLast in view.legal:
        undo = partial(_ask, visit, what_undo_does(view), commands.UndoLast())
        sheet.keys(f"{name}-undo", [Key(tr("Ask to undo"), undo)], what_undo_does(view))
