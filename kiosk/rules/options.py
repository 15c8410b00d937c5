"""The house rules, each declared once for the engine, the settings, the menu and the docs."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

MOST_SEATS = 10

_BERTH_NAMES = {
    "crew": ("Ship", "Captain", "Crew"),
    "mate": ("Ship", "Captain", "Mate"),
    "bosun": ("Cap'n", "Bos'n", "Mate"),
}


class SenselessRulesError(ValueError):
    """These rules cannot be played together. The message names the key and a choice that works."""


def _choice(label: str, **meanings: str) -> Any:
    """The first choice is the default. An underscore in a choice stands for a hyphen."""
    meanings = {word.strip("_").replace("_", "-"): text for word, text in meanings.items()}
    return field(default=next(iter(meanings)), metadata={"label": label, "allowed": meanings})


def _number(label: str, default: int, most: int, meaning: str) -> Any:
    about = {"label": label, "allowed": range(1, most + 1), "help": meaning}
    return field(default=default, metadata=about)


def _switch(label: str, meaning: str) -> Any:
    return field(default=False, metadata={"label": label, "allowed": bool, "help": meaning})


@dataclass(frozen=True)
class Rules:
    format: str = _choice(
        "Format",
        total="The highest total wins",
        best_of="The most rounds won wins",
        target="The first to the target wins",
        pot="Everyone antes a token, and the best cargo takes the pot",
    )
    rounds: int = _number("Rounds", 5, 99, "Rounds in a total or best-of game")
    target: int = _number("Target", 50, 9999, "The total that wins a target game")
    equal_turns: bool = _switch(
        "Equal turns", "Once the target is reached the round is finished, and the highest wins"
    )
    tie: str = _choice(
        "Tie",
        draw="A tie is a draw",
        roll_off="A tie goes to a roll-off",
        carry="On a tie the pot stays, and everyone antes and plays again",
    )
    first: str = _choice("First player", seat="Seat 1 starts", roll="The highest die starts")
    starter: str = _choice(
        "Next starter",
        same="The same player starts each round",
        rotate="The start moves on each round",
        winner="A round's winner starts the next",
    )
    order: str = _choice("Order", _654="Bank a 6, a 5, then a 4", _123="Bank a 1, a 2, then a 3")
    cargo_reroll: str = _choice(
        "Cargo rethrow",
        both="The cargo is rethrown as a pair",
        either="Rethrow one cargo die or both",
        none="The cargo is never rethrown",
    )
    bust: bool = _switch("Bust", "Before the crew is aboard, a throw that banks nothing scores 0")
    pair_bonus: bool = _switch("Pair bonus", "A cargo of 1-1 or 5-5 scores 100")
    straight_bonus: bool = _switch("Straight bonus", "Five dice in a run score 500")
    five_of_a_kind: bool = _switch("Five of a kind", "Five of a kind wins the game at once")
    names: str = _choice("Names", **{word: ", ".join(n) for word, n in _BERTH_NAMES.items()})
    stakes: str = _choice(
        "Stakes",
        none="Nothing is at stake",
        gold="Each round's winner takes a gold piece",
        low_buys="The lowest player buys the drinks",
        zero_buys="Whoever scores 0 buys the drinks",
    )

    @property
    def berths(self) -> tuple[int, ...]:
        return tuple(map(int, self.order))

    @property
    def berth_names(self) -> tuple[str, ...]:
        return _BERTH_NAMES[self.names]

    @property
    def counts_rounds(self) -> bool:
        return self.format in ("total", "best-of")

    def as_played(self) -> "Rules":
        """With the keys that this format ignores reset, so that equal games compare equal."""
        unused = [] if self.counts_rounds else ["rounds"]
        if self.format != "target":
            unused += ["target", "equal_turns"]
        elif not self.equal_turns:
            unused.append("tie")
        return replace(self, **{key: getattr(STANDARD, key) for key in unused})

    def differences(self) -> dict[str, Any]:
        """The keys that are not as in the standard game."""
        values = {rule.name: getattr(self, rule.name) for rule in fields(self)}
        return {key: value for key, value in values.items() if value != getattr(STANDARD, key)}

    @property
    def least_seats(self) -> int:
        return 2 if self.format in ("pot", "best-of") or self.stakes != "none" else 1

    def check(self, seats: int = 2) -> None:
        if self.tie == "carry" and self.format != "pot":
            raise SenselessRulesError("tie=carry needs format=pot; use tie=roll-off to play on")
        if seats == 1 and self.format in ("pot", "best-of"):
            raise SenselessRulesError(
                f"format={self.format} needs two players; use format=total to play alone"
            )
        if seats == 1 and self.stakes != "none":
            raise SenselessRulesError(
                f"stakes={self.stakes} needs two players; use stakes=none to play alone"
            )


STANDARD = Rules()


def meaning(key: str, value: object) -> str:
    about = next(rule.metadata for rule in fields(Rules) if rule.name == key)
    return str(about.get("help") or about["allowed"][value])
