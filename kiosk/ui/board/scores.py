"""The table of every player's rounds, chances and total."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import FRect

from kiosk.odds.advice import Advice
from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.game import Game
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import State
from kiosk.text.captions import key_figures
from kiosk.text.language import tr
from kiosk.text.odds import percent
from kiosk.text.words import name_of
from kiosk.ui.art import shapes
from kiosk.ui.lettering import ROUGHLY
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST, PANEL, RAISED

_HEADING, _TWO_LINES, _TALLEST, _CELL = 26, 84, 100, 44
_EXTRA = -1
"""The column for a throw for first or a roll-off."""


class _Cell(NamedTuple):
    words: str
    best: bool = False


def _cells(game: Game) -> Mapping[tuple[int, int], _Cell]:
    """By round and seat."""
    state, cells = game.state, {}
    for go, score in list(enumerate(state.scores))[-120:]:
        number = score.round if score.stage is Stage.ROUND else _EXTRA
        won = state.round_winners[number] if 0 <= number < len(state.round_winners) else ()
        words = f"{score.points}{'?' if go in game.unknown else '*' * (go in game.corrected)}"
        cells[number, score.seat] = _Cell(
            words, score.seat in won and 0 < len(won) < len(state.players)
        )
    if state.stage is Stage.OPENING:
        cells = {(_EXTRA, throw.seat): _Cell(str(throw.face)) for throw in state.openings}
    return cells


def _rounds_shown(state: State, room: int) -> list[int]:
    """All of them, or in a long game the latest few."""
    extra = state.stage is Stage.OPENING or any(
        s.stage is not Stage.ROUND for s in state.scores[-1:]
    )
    planned = state.rules.rounds if state.rules.counts_rounds else 1
    room = max(room - extra, 1)
    end = max(state.round + 1, min(planned, room))
    return [*range(max(end - room, 0), end), *[_EXTRA] * extra]


def _standings(state: State) -> tuple[str, tuple[int, ...]]:
    if state.rules.format is Format.POT:
        return tr("Tokens"), stakes.tokens(state)
    return (
        (tr("Won"), state.contest.rounds_won)
        if state.rules.format is Format.BEST_OF
        else (tr("Total"), state.totals)
    )


def _order_of_rows(state: State) -> list[int]:
    """As the first round was played. Rows that moved every round would be hard to follow."""
    played = [score.seat for score in state.scores[: len(state.players)] if not score.round]
    return list(dict.fromkeys((*played, *state.contest.lineup, *range(len(state.players)))))


class _Line(NamedTuple):
    name: FRect
    rounds: FRect
    chance: FRect
    total: FRect


def _laid_out(row: FRect, two_lines: bool, chances: bool) -> _Line:
    rest, total = cut_left(cut_left(row, 34)[1], row.width - 34 - (100 if two_lines else 72))
    if two_lines:
        rest = centred(rest.center, rest.width, min(row.height - 8, 150))
        name, rest = cut_top(rest, rest.height * 0.56)
    else:
        name, rest = cut_left(rest, rest.width * 0.5)
    return _Line(name, *cut_left(rest, rest.width - 62 * chances), total.inflate(-8, 0))


def draw_key_figures(
    painter: Painter, game: Game, games_won: tuple[int, ...], area: FRect
) -> FRect:
    """The largest numbers on the screen. Gives the room that is left below them."""
    figures, is_full = key_figures(game, games_won), len(game.state.players) > 6
    banner, rest = cut_top(area, 76 if is_full else 104)
    for (label, figure), box in zip(figures, columns(banner, len(figures), 6), strict=True):
        painter.box(box, PANEL)
        inside = box.inflate(-24, 0)
        words, number = cut_left(
            inside, inside.width - min(54 * len(figure) + 8, inside.width * 0.6)
        )
        painter.text(label, words.inflate(-4, -8), 40 if len(figures) == 1 else 30, CHALK, "left")
        painter.text(figure, number, box.height, BRASS, "right", heavy=True)
    return cut_top(rest, 6)[1]


def draw_scores(
    painter: Painter, game: Game, area: FRect, advice: Advice | None, chances: bool, shares: bool
) -> FRect:
    """Gives the room left under the last row. It leaves more if it `shares` the area."""
    state, cells = game.state, _cells(game)
    painter.box(area, PANEL)
    heading, area = cut_top(area.inflate(-16, -12), _HEADING)
    boxes = rows(area, len(state.players), 2, _TALLEST if shares else _TALLEST * 1.9)
    tall = boxes[0].height >= _TWO_LINES + 20 * (len(boxes) > 4)
    zoom = min(max(boxes[0].height / _TALLEST, 1), 1.4)
    line = _laid_out(boxes[0], tall, chances)
    bonuses = state.rules.pair_bonus or state.rules.straight_bonus
    numbers = _rounds_shown(state, int(line.rounds.width // (_CELL + 10 * tall + 12 * bonuses)))
    width = min(line.rounds.width, len(numbers) * 60)

    def cell_boxes(strip: FRect) -> list[FRect]:
        return columns(cut_left(strip, width)[0], len(numbers))

    caption, standings = _standings(state)
    titles = [("+" if n == _EXTRA else str(n + 1)) for n in numbers]
    for words, box in (
        *zip(titles, cell_boxes(line.rounds), strict=True),
        (tr("Win") * chances, line.chance),
        (caption, line.total),
    ):
        painter.text(words, FRect(box.x, heading.y, box.w, _HEADING), 21, MIST)
    total_size = 34 if state.rules.format is Format.POT else 64 if tall else 50
    gold = stakes.purses(state) if state.rules.stakes is Stakes.GOLD else None
    for seat, row in zip(_order_of_rows(state), boxes, strict=True):
        player = state.players[seat]
        marked = seat in state.winners if state.over else seat == state.seat
        gone = seat not in state.contest.lineup
        ink, line = BRASS if marked else FADED if gone else CHALK, _laid_out(row, tall, chances)
        if marked:
            painter.box(row, RAISED, 10)
            painter.art(
                shapes.tankard if state.over else shapes.helm,
                centred((row.x + 18, line.name.centery), 26),
            )
        name = line.name
        words = tr("{name} (left)", name=name_of(player)) if gone else name_of(player)
        if gold:
            name, purse = cut_left(name, name.width - 46)
            painter.art(shapes.coin, centred((purse.x + 12, purse.centery), 18))
            painter.text(str(gold[seat]), cut_left(purse, 22)[1], 24, BRASS)
        painter.text(words, name, 46 * zoom if tall else 38, ink, "left", marked)
        painter.text(str(standings[seat]), line.total, total_size, ink, heavy=True)
        if chances and advice and not gone:
            chance = percent(advice.chances[seat].win, advice.exact, ROUGHLY)
            painter.text(chance, line.chance, 23 * zoom, MIST)
        for number, box in zip(numbers, cell_boxes(line.rounds), strict=True):
            cell = cells.get((number, seat), _Cell("·"))
            badge = centred(box.center, box.width - 4, min(box.height - 4, 42))
            if cell.best:
                painter.box(badge, BRASS, 9)
            painter.text(
                cell.words, badge.inflate(-4, 0), 32 if tall else 27, INK if cell.best else CHALK
            )
    return cut_top(area, boxes[-1].bottom + 6 - area.top)[1]
