"""The regulars. Games hold a player's id, so a name can change without touching any history."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from kiosk.rules.events import Player
from kiosk.rules.records import Figures


@dataclass(frozen=True)
class Member:
    player: Player
    other_ids: tuple[str, ...] = ()
    """Those under which the same person played before a merge."""
    is_removed: bool = False
    """No longer offered a seat. Their games and records stay."""

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def ids(self) -> tuple[str, ...]:
        return self.player.id, *self.other_ids

    @property
    def public_id(self) -> str:
        """It follows from the first id alone, so it is the same before and after any save."""
        return f"p{int.from_bytes(hashlib.sha256(self.player.id.encode()).digest()[:5])}"


@dataclass(frozen=True)
class Roster:
    members: tuple[Member, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, Member]:
        return {player_id: member for member in self.members for player_id in member.ids}

    @cached_property
    def current(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.is_removed)

    @cached_property
    def _by_name(self) -> dict[str, Member]:
        return {member.name.casefold(): member for member in reversed(self.current)}

    def member(self, player_id: str) -> Member | None:
        return self._by_id.get(player_id)

    def called(self, name: str) -> Member | None:
        return self._by_name.get(name.casefold())

    def as_known_now(self, player: Player) -> Player:
        member = self.member(player.id)
        return member.player if member else player

    def player_called(self, name: str) -> Player:
        """The regular of that name, or else someone new, with an id that nobody has had."""
        if member := self.called(name):
            return member.player
        first = Player.regular(name).id
        ids = (f"{first}#{number}" if number > 1 else first for number in count(1))
        return Player(next(free for free in ids if free not in self._by_id), name)

    def including(self, players: Iterable[Player]) -> "Roster":
        """Anyone who has played under a name is a regular. These come first, in their order."""
        members = (self.member(player.id) or Member(player) for player in players)
        by_id: dict[str, Member] = {}
        for member in (*members, *self.members):
            by_id.setdefault(member.player.id, member)
        return Roster(tuple(by_id.values()))

    def with_names(self, names: Iterable[str], banned_ids: Collection[str]) -> "Roster":
        """Someone who was taken off the list comes back, with their history."""
        roster, gone = self, {m.name.casefold(): m for m in self.members if m.is_removed}
        for name in names:
            if roster.called(name) or Player.regular(name).id in banned_ids:
                continue
            if member := gone.get(name.casefold()):
                roster = roster._with(replace(member, is_removed=False))
            else:
                roster = Roster((*roster.members, Member(roster.player_called(name))))
        return roster

    def _with(self, changed: Member) -> "Roster":
        others = (member for member in self.members if member.player.id not in changed.ids)
        return Roster((changed, *others))

    def renamed(self, member: Member, name: str) -> "Roster":
        return self._with(replace(member, player=replace(member.player, name=name)))

    def merged(self, duplicate: Member, into: Member) -> "Roster":
        return self._with(replace(into, other_ids=into.other_ids + duplicate.ids))

    def without(self, member: Member) -> "Roster":
        return self._with(replace(member, is_removed=True))


def known_roster(stored: Roster, listed: Iterable[str], figures: Figures) -> Roster:
    """The `regulars` setting first, then whoever played most recently, then all the others."""
    played = (Player(regular.id, regular.name) for regular in figures.regulars)
    everyone = stored.including((*map(Player.regular, listed), *played)).members
    return Roster(tuple(one for one in everyone if one.player.id not in figures.removed_ids))
