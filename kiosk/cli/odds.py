"""`shipcrew odds`: exact tables for one turn, and each seat's chance in a game."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

import click

from kiosk.odds.advice import STAND, Question
from kiosk.odds.solver import Solver
from kiosk.odds.turns import Play, all_turns, crew_by_throw, mean
from kiosk.rules.contest import FIVE_ALIKE, Contest
from kiosk.rules.options import CargoReroll, First, Format, Rules, Throws
from kiosk.rules.turn import THROWS, Turn
from kiosk.text.odds import name_of_choice
from kiosk.text.terms import rules_in_words


def _seat_shares(rules: Rules, seats: int) -> tuple[list[float], bool]:
    """Among perfect players. A throw for first gives everyone the same chance."""
    if rules.first is First.ROLL:
        winners = seats - 1 if rules.format is Format.WHO_BUYS else 1
        return [winners / seats] * seats, True
    start = Question(Contest.begin(rules, seats), Turn(rules), (False,) * seats)
    advice = Solver(rules, seats, budget=150_000).advise(start)
    return [chance.share for chance in advice.chances], advice.exact


def _cargo_turns(rules: Rules) -> list[Turn]:
    turns = [turn for turn in all_turns(rules) if turn.has_crew]
    return sorted(turns, key=lambda turn: (turn.throws, turn.score, turn.loose))


def figures(rules: Rules, seats: int) -> dict[str, Any]:
    best, crews = Play(rules), crew_by_throw(rules)
    found: dict[str, Any] = {
        "scores": float(sum(crews)),
        "scores_exactly": str(sum(crews)),
        "crew_on_throw": [float(chance) for chance in crews],
        "mean_best": float(mean(best.spread)),
        "mean_standing": float(mean(Play(rules, lambda turn: STAND).spread)),
        "distribution": {
            "five_of_a_kind" if ending == FIVE_ALIKE else str(ending): float(chance)
            for ending, chance in sorted(best.spread.items())
        },
        "best_play": [
            {
                "throws_left": turn.throws_left,
                "cargo": turn.loose,
                "stand": best.choice[turn].stand,
                "keep": best.choice[turn].keep,
                "mean": float(mean(best.after(turn, best.choice[turn]))),
            }
            for turn in _cargo_turns(rules)
        ],
    }
    if rules.throws is Throws.LEADER:
        found["by_limit"] = [
            {
                "throws": limit,
                "scores": float(sum(crews[:limit])),
                "mean_best": float(mean(Play(rules, limit=limit).spread)),
            }
            for limit in range(1, THROWS + 1)
        ]
    if seats > 1:
        shares, exact = _seat_shares(rules, seats)
        found |= {"first_seat_share": shares[0], "seat_shares": shares, "exact": exact}
    return found


def _table(title: str, heads: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    lines = [heads, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield f"\n{title}"
    for line in lines:
        yield (
            "  " + "   ".join(cell.rjust(n) for cell, n in zip(line, widths, strict=True)).rstrip()
        )


def _advice_lines(rules: Rules) -> Iterator[str]:
    best = Play(rules)
    for left, turns in groupby(_cargo_turns(rules), key=lambda turn: turn.throws_left):
        yield f"\nBest for points, with {left} throw{'s' * (left > 1)} left"
        cargoes: dict[tuple[str, Fraction | None], list[Turn]] = {}
        for turn in turns:
            choice = best.choice[turn]
            worth = None if choice.stand else mean(best.after(turn, choice))
            cargoes.setdefault((name_of_choice(choice), worth), []).append(turn)
        by_dice = rules.cargo_reroll is CargoReroll.EITHER
        for (action, worth), alike in cargoes.items():
            names = [f"{t.loose[1]}-{t.loose[0]}" if by_dice else str(t.score) for t in alike]
            average = f", for {float(worth):.2f} on average" if worth else ""
            yield f"  {action} on {', '.join(dict.fromkeys(names))}{average}"


def _in_words(rules: Rules, found: dict[str, Any]) -> Iterator[str]:
    yield from rules_in_words(rules)
    crews = found["crew_on_throw"]
    rows = [(n + 1, f"{crews[n]:.2%}", f"{by:.2%}") for n, by in enumerate(accumulate(crews))]
    yield from _table("When the crew comes", ("Throw", "On it", "By then"), rows)
    scores = dict(found["distribution"])
    five_alike = scores.pop("five_of_a_kind", None)
    at_least = list(accumulate(reversed(scores.values())))[::-1]
    spread = [
        (s, f"{p:.2%}", f"{q:.2%}") for (s, p), q in zip(scores.items(), at_least, strict=True)
    ]
    yield from _table("A turn's score, played for points", ("Score", "Chance", "Or more"), spread)
    if five_alike:
        yield f"  Five of a kind: {five_alike:.3%}"
    yield f"  Mean {found['mean_best']:.4f}; always standing gives {found['mean_standing']:.4f}"
    yield from _advice_lines(rules)
    if "by_limit" in found:
        limits = [
            (each["throws"], f"{each['scores']:.2%}", f"{each['mean_best']:.4f}")
            for each in found["by_limit"]
        ]
        yield from _table("When the leader has set a limit", ("Throws", "Scores", "Mean"), limits)
    if "seat_shares" in found:
        what = "Chance of not buying" if rules.format is Format.WHO_BUYS else "Share of wins"
        title = f"{what} among perfect players" + ("" if found["exact"] else " (an estimate)")
        shares = [(n, f"{share:.2%}") for n, share in enumerate(found["seat_shares"], 1)]
        yield from _table(title, ("Seat", "Share"), shares)


def print_odds(rules: Rules, seats: int, as_json: bool) -> None:
    found = figures(rules, seats)
    click.echo(json.dumps(found) if as_json else "\n".join(_in_words(rules, found)))
