"""Real dice with no camera: asking for a whole turn's score, or for what one throw banked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from kiosk.present.figures import figures_of
from kiosk.present.flags import flags_of
from kiosk.present.showing import Showing
from kiosk.present.standings import standings_of
from kiosk.rules.contest import FIVE_ALIKE, Stage
from kiosk.rules.game import Step
from kiosk.rules.options import CargoReroll
from kiosk.rules.reports import cargo_worth, faces_banking
from kiosk.rules.state import State
from kiosk.rules.turn import (
    DICE,
    MIDNIGHT,
    Faces,
    possible_scores,
)
from kiosk.table.commands import CorrectScore, CorrectThrow, EnterDice, EnterScore
from kiosk.text.language import tr
from kiosk.text.play import name_of_score
from kiosk.text.settings import berth_names
from kiosk.text.terms import hammer_needs
from kiosk.text.words import listed, name_of, sentences
from kiosk.ui.board.deck import Deck
from kiosk.ui.board.figures import draw_figures, room_for_figures
from kiosk.ui.board.lanes import draw_lanes
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import centred
from kiosk.ui.screen import Action
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.keypad import Keypad, draw_keys, key_boxes

_USUAL_CARGO = 7
"""The cursor starts here, where it has the least far to go on average."""
WithNumber = Callable[[int, float], object]
WithFaces = Callable[[Faces, float], object]


class Keys(NamedTuple):
    title: str
    hint: str
    items: list[Item]
    numbers: list[int]
    """What each item is typed as."""
    start: int = 0
    across: int = 6
    seat: int | None = None
    """Whose dice they are about, if not the player's whose turn it is."""

    def boxes(self, area: FRect) -> list[FRect]:
        """Keys beyond two full rows have words on them, so they get a row of their own."""
        count, most = len(self.items), 2 * self.across
        lines = -(-count // self.across)
        area = centred(area.center, area.width, min(area.height, 160 * lines))
        boxes = key_boxes(area, count, self.across, 160)
        if count > most:
            last = FRect(area.x, boxes[most].y, area.w, boxes[most].h)
            boxes[most:] = key_boxes(last, count - most, count - most, last.h)
        return boxes


def _score_keys(title: str, scores: list[int], then: WithNumber) -> Keys:
    def item(points: int) -> Item:
        words = name_of_score(points)
        verb = tr("Score {points}", points=points) if words.isdecimal() else words
        return Item(words, "", partial(then, points), once=True, verb=verb)

    start = scores.index(_USUAL_CARGO)
    least, most = min(filter(None, scores)), MIDNIGHT
    hint = tr("Add up the two cargo dice: from {least} to {most}.", least=least, most=most)
    return Keys(title, hint, [item(points) for points in scores], scores, start)


def _turn_keys(state: State, then: WithNumber) -> Keys:
    rules = state.rules
    scores = [*possible_scores(rules), *[FIVE_ALIKE] * rules.five_of_a_kind]
    return _score_keys(tr("What did {name} score?", name=name_of(state.player)), scores, then)


def die_keys(title: str, hint: str, faces: list[int], then: WithNumber) -> Keys:
    items = [
        Item(
            str(face),
            "",
            partial(then, face),
            once=True,
            verb=tr("The {face}", face=face),
            faces=(face,),
        )
        for face in faces
    ]
    return Keys(title, hint, items, faces, (len(faces) - 1) // 2, len(faces))


def _opening_keys(state: State, then: WithFaces) -> Keys:
    title, hint = (
        tr("What did {name} throw?", name=name_of(state.player)),
        tr("The highest die starts."),
    )
    return die_keys(title, hint, [*range(1, 7)], lambda face, now: then((face,), now))


def quick_keys(context: PlayContext) -> Keys:
    """What the scoreboard itself shows for a finger, in quick scoring."""
    state = context.view.state
    if state.stage is Stage.OPENING:
        return _opening_keys(state, lambda faces, now: context.send(EnterDice(faces), now))
    keys = _turn_keys(state, lambda points, now: context.send(EnterScore(points), now))
    return keys._replace(hint=sentences(keys.hint, hammer_needs(state)))


def draw_for_touch(page: Page, keys: Keys, area: FRect) -> None:
    boxes = keys.boxes(area)
    draw_keys(page.painter, keys.items, boxes, None)
    for item, box in zip(keys.items, boxes, strict=True):
        page.spots.append((box, Action(item.label, item.choose, slow=True)))


class EntryPad(Keypad):
    def __init__(self, context: PlayContext, keys: Keys) -> None:
        super().__init__(context.screens, keys.title, lambda: keys.items)
        self._context, self._keys, self._typed = context, keys, ""
        self._move_to(keys.start)

    def type(self, text: str, now: float) -> bool:
        """Digits move the cursor to the number that they spell, or begin to spell."""
        numbers = [str(number) for number in self._keys.numbers]
        for typed in (self._typed + text, text):
            if fitting := [number for number in numbers if number.startswith(typed)]:
                self._typed = typed
                self._move_to(numbers.index(fitting[0]))
                return True
        return False

    def _draw_beside(self, page: Page, area: FRect) -> None:
        view = self._context.view
        flags = flags_of(view.state.players, view.roster)
        figures = figures_of(Showing(view.game), view.evening.games_won)
        top, rest = room_for_figures(area, figures, len(flags))
        draw_figures(page.painter, figures, top)
        draw_lanes(page.painter, standings_of(view.game, flags), rest)

    def draw(self, page: Page, now: float) -> None:
        first, second = page.halves()
        state, roster = self._context.view.state, self._context.view.roster
        seat = state.seat if self._keys.seat is None else self._keys.seat
        deck = Deck(page.painter, first, flags_of(state.players, roster)[seat])
        deck.draw_under_sail(len(state.turn.banked) if state.turn.throws else 3)
        deck.draw_heading(name_of(state.players[seat]), "")
        items, boxes = self.items, self._keys.boxes(deck.room_for_keys)
        draw_keys(page.painter, items, boxes, self.place)
        self._offer(page, items, dict(enumerate(boxes)))
        self._draw_beside(page, second)
        page.announce(self.title, self._keys.hint)


def open_pad(context: PlayContext, keys: Keys, seat: int | None = None) -> EntryPad:
    context.screens.push(pad := EntryPad(context, keys._replace(seat=seat)))
    return pad


def _ask_cargo(context: PlayContext, state: State, then: WithFaces) -> None:
    """Its two faces matter only if one of them may be kept."""
    turn, rules = state.turn, state.rules
    if rules.cargo_reroll is not CargoReroll.EITHER:
        scores = list(possible_scores(rules)[1:])
        keys = _score_keys(
            tr("What is the cargo?"),
            scores,
            lambda points, now: then(cargo_worth(rules, points), now),
        )
        open_pad(context, keys, state.seat)
        return

    def ask_die(known: Faces, face: int, now: float) -> None:
        known += (face,) * bool(face)
        if len(known) + len(turn.kept) == 2:
            then(known, now)
        else:
            title = (
                tr("And the other die?")
                if known or turn.kept
                else tr("What does one cargo die show?")
            )
            open_pad(
                context, die_keys(title, "", [*range(1, 7)], partial(ask_die, known)), state.seat
            )

    ask_die((), 0, 0)


def _ask_throw(context: PlayContext, state: State, then: WithFaces) -> None:
    turn, rules = state.turn, state.rules

    def banked(aboard: int, now: float) -> None:
        if aboard < len(rules.berths):
            then(faces_banking(turn, aboard), now)
        else:
            _ask_cargo(
                context, state, lambda dice, now: then(faces_banking(turn, aboard, dice), now)
            )

    if state.stage is Stage.OPENING:
        open_pad(context, _opening_keys(state, then), state.seat)
        return
    if turn.has_crew:
        banked(len(turn.banked), 0)
        return
    had, names = len(turn.banked), berth_names(rules)
    items = [Item(tr("Nothing"), "", partial(banked, had), once=True)] + [
        Item(listed(names[had:n]), "", partial(banked, n), once=True, faces=rules.berths[had:n])
        for n in range(had + 1, len(names) + 1)
    ]
    if rules.five_of_a_kind and not had:
        items.append(Item(tr("Five of a kind"), "", partial(then, (1,) * DICE), once=True))
    hint = tr("Dice are banked in order, so pick the longest run that you have.")
    numbers = [0, *rules.berths[had:]]
    keys = Keys(tr("What was banked?"), hint, items, numbers, 1, -(-len(items) // 2))
    open_pad(context, keys, state.seat)


def enter_throw(context: PlayContext, keep: int | None, now: float) -> None:
    state = context.view.state
    if keep:
        state = replace(state, turn=state.turn.keeping(keep))
    is_reported = state.stage is not Stage.OPENING
    _ask_throw(
        context, state, lambda faces, now: context.send(EnterDice(faces, keep, is_reported), now)
    )


def ask_again(context: PlayContext, step: Step, now: float) -> None:
    """For a turn or a throw that was entered wrongly."""
    named_as_now = context.view.state.players[: len(step.before.players)]
    before = replace(step.before, players=named_as_now)
    if step.roll:
        state = replace(before, turn=step.roll.before)
        _ask_throw(context, state, lambda faces, now: context.send(CorrectThrow(step, faces), now))
    else:
        keys = _turn_keys(before, lambda points, now: context.send(CorrectScore(step, points), now))
        open_pad(context, keys, before.seat)
