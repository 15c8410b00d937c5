"""The rules of a game, and the review after it."""

from pygame import FRect

from kiosk.odds.advice import Review
from kiosk.present.standings import ROUGHLY
from kiosk.rules.options import Rules
from kiosk.rules.state import State
from kiosk.text.language import tr
from kiosk.text.settings import berth_names
from kiosk.text.terms import rules_in_words
from kiosk.text.words import decimal, name_of, sentences
from kiosk.ui.art import shapes
from kiosk.ui.art.dice import die
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns, cut_left, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, MIST, PANEL
from kiosk.ui.widgets.grid import draw_grid


def draw_rules(page: Page, name: str, rules: Rules, area: FRect) -> None:
    painter, lines = page.painter, rules_in_words(rules)
    dice, rest = cut_top(page.panel(name, area), 150 if len(lines) < 6 else 110)
    *berths, first, second = columns(centred(dice.center, min(dice.width, 640), dice.height), 5)
    side = min(first.height - 54, first.width - 10)
    for box, face, berth in zip(berths, rules.berths, berth_names(rules), strict=True):
        picture, label = cut_top(box, box.height - 40)
        painter.art(die, centred(picture.center, side), face)
        painter.text(berth, label, 28)
    for box in (first, second):
        picture = centred(cut_top(box, box.height - 40)[0].center, side)
        painter.art(die, picture, 0, BRASS)
        painter.text("?", picture, 60, PANEL, heavy=True)
    painter.text(tr("Cargo scores"), cut_top(first.union(second), dice.height - 40)[1], 28, BRASS)
    lines.insert(0, tr("Three throws to bank them in order."))
    for line, row in zip(lines, rows(rest, len(lines), tallest=76), strict=True):
        bullet, words = cut_left(row, 40)
        painter.art(shapes.anchor, centred(bullet.center, min(row.height - 2, 24)), MIST)
        size = min(34 if area.width > 600 else 28, row.height - 3)
        painter.text(line, words.inflate(0, -4), size, CHALK, "left")


def draw_review(page: Page, state: State, review: Review | None) -> None:
    painter, area = page.painter, page.panel(tr("Luck and judgement"))
    if not review:
        painter.text(tr("Working it out\N{HORIZONTAL ELLIPSIS}"), area, 40, MIST)
        return
    about = "" if review.exact else ROUGHLY
    table: list[tuple[str, ...]] = [
        (
            "",
            tr("Luck in points"),
            tr("Luck in chances"),
            tr("Points given away"),
            tr("Chances given away"),
        )
    ]
    for player, merit in zip(state.players, review.merits, strict=True):
        luck = decimal(merit.luck_points, signed=True), f"{about}{merit.luck_share:+.0%}"
        table.append(
            (
                name_of(player),
                *luck,
                decimal(merit.wasted_points),
                f"{about}{decimal(merit.wasted_share * 100)}%",
            )
        )
    draw_grid(painter, area, table)
    estimate = "" if review.exact else tr("{sign} marks an estimate.", sign=ROUGHLY)
    page.say(sentences(tr("Luck is against the average. Chances are of winning."), estimate))
