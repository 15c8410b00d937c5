"""The exact solver: every position that can follow, solved from the end of the game backwards.

It finds each seat's chance of being singled out: as a winner, or in who-buys as the buyer.
"""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import groupby

import numpy as np

from kiosk.odds.positions import Position, Simplifier
from kiosk.odds.tactics import PERFECT, Array, tactics_for
from kiosk.rules.contest import Seats, Stage
from kiosk.rules.house import least_cargo
from kiosk.rules.options import Format, Rules
from kiosk.rules.turn import THROWS

WIN, DRAW, SHARE = range(3)
_SETTLED = 1e-13
_MOST_SWEEPS = 2000
_BATCH = 512
_BETWEEN_PAUSES = 100


class TooManyPositionsError(Exception):
    pass


class Graph:
    def __init__(self, rules: Rules, seats: int, budget: int) -> None:
        self._rules, self._seats, self._budget = rules, seats, budget
        self._simplify, self._tactics = Simplifier(rules), tactics_for(rules)
        self._wish = -1 if rules.format is Format.WHO_BUYS else 1
        self._index: dict[Position, int] = {}
        # The extra seat is nobody: it stands in for those who are out of the running.
        self._chances = np.zeros((0, seats + 1, 3))

    def __len__(self) -> int:
        return len(self._chances)

    def chances(self, position: Position) -> Array | None:
        """Seats x (win, draw, share), if the position has been solved."""
        seats = len(position.house)
        if position.stage is Stage.OVER:
            return np.tile([seats == 1, seats > 1, 1 / seats], (seats, 1))
        index = self._index.get(position)
        return None if index is None else self._chances[index, :seats]

    def solve(self, root: Position) -> Iterator[None]:
        """Pauses often, so that the caller can answer others. It keeps nothing unless it ends."""
        if root in self._index:
            return
        fresh, index = [root], self._index | {root: len(self)}
        links, seatings = array("i"), dict[Seats, int]()
        for count, position in enumerate(fresh):
            for following, seats in self._following(position):
                number = index.get(following)
                if number is None:
                    number = index[following] = len(index)
                    fresh.append(following)
                links.extend((number, seatings.setdefault(seats, len(seatings))))
            if len(fresh) > self._budget:
                raise TooManyPositionsError
            if not count % _BETWEEN_PAUSES:
                yield
        chances = np.concatenate([self._chances, np.zeros((len(fresh), self._seats + 1, 3))])
        seat_maps = np.full((len(seatings), self._seats + 1), self._seats)
        for seats, number in seatings.items():
            seat_maps[number, list(seats)] = range(len(seats))
        yield from self._fill(chances, fresh, np.reshape(links, (len(fresh), -1, 2)), seat_maps)
        self._index, self._chances = index, chances

    def _following(self, position: Position) -> list[tuple[Position, Seats]]:
        if position.stage is Stage.OVER:
            return [(position, ())] * len(self._tactics.endings)
        simplify = partial(self._simplify, house=position.house)
        return self._tactics.after_each_ending(position.contest(), simplify)

    def _fill(
        self, chances: Array, fresh: list[Position], links: Array, seat_maps: Array
    ) -> Iterator[None]:
        known = len(self)
        movers = np.array([len(position.points) for position in fresh])
        starts = np.array([self._tactics.starts[position.limit or THROWS] for position in fresh])
        least = np.full(len(fresh), PERFECT)
        for n, position in enumerate(fresh):
            if position.stage is Stage.OVER:
                chances[known + n, : len(position.house)] = self.chances(position)
            elif position.house[movers[n]]:
                least[n] = least_cargo(self._rules, position.contest())

        def update(batch: Array) -> float:
            following = chances[links[batch, :, :1], seat_maps[links[batch, :, 1]]]
            each = np.arange(len(batch))
            worth = self._wish * following[each, :, movers[batch], SHARE]
            spread = self._tactics.spreads(worth, least[batch])[each, starts[batch]]
            solved = np.einsum("ne,nesc->nsc", spread, following)
            change = np.abs(solved - chances[known + batch]).max()
            chances[known + batch] = solved
            return float(change)

        for layer in self._layers(fresh):
            # A round of zeros, or a tie, can lead back to where it began.
            loops = np.isin(links[layer[movers[layer] == movers[layer].max()], :, 0], known + layer)
            batches = [
                batch
                for mover in np.unique(movers[layer])[::-1]
                for same in [layer[movers[layer] == mover]]
                for batch in np.array_split(same, len(same) // _BATCH + 1)
            ]
            for _ in range(_MOST_SWEEPS):
                change = max([update(batch) for batch in batches])
                yield
                if change < _SETTLED or not loops.any():
                    break
            else:
                raise TooManyPositionsError

    def _layers(self, fresh: list[Position]) -> Iterator[Array]:
        progress = [self._simplify.progress(position) for position in fresh]
        open_games = [n for n, position in enumerate(fresh) if position.stage is not Stage.OVER]
        open_games.sort(key=progress.__getitem__, reverse=True)
        for _, layer in groupby(open_games, key=progress.__getitem__):
            yield np.array(list(layer))
