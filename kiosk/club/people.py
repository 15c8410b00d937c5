"""The regulars. Games and competitions hold a person's id, so a name can change freely."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import count

from kiosk.club.refusals import Refusal, RefusedError, require
from kiosk.rules.events import ANONYMOUS, Player


class Listing(StrEnum):
    """The values are stored, so they never change."""

    LISTED = "listed"
    UNLISTED = "unlisted"
    """No longer offered a seat. Their games and records stay."""
    BANNED = "banned"
    """They are shown as Anonymous, and nobody can take their name."""


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    listing: Listing = Listing.LISTED
    merged_ids: tuple[str, ...] = ()
    """The ids under which the same person played before a merge."""
    flag: int = field(default=0, compare=False)
    """The number of their colour and flag, which never changes."""

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.merged_ids

    @property
    def is_banned(self) -> bool:
        return self.listing is Listing.BANNED

    @property
    def player(self) -> Player:
        return Player(self.id, ANONYMOUS if self.is_banned else self.name)


def hashed_id(seed: str) -> str:
    return f"p{int.from_bytes(hashlib.sha256(seed.encode()).digest()[:5])}"


def id_for(name: str, attempt: int = 1) -> str:
    """It is not random, so that a name in the settings has one id before it is ever stored."""
    return hashed_id(f"name:{name.casefold()}" + f"#{attempt}" * (attempt > 1))


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, Person]:
        return {person_id: person for person in self.people for person_id in person.ids}

    @cached_property
    def listed(self) -> tuple[Person, ...]:
        return tuple(person for person in self.people if person.listing is Listing.LISTED)

    @cached_property
    def _by_name(self) -> dict[str, Person]:
        return {person.name.casefold(): person for person in (*self.people, *self.listed)}

    def person(self, person_id: str) -> Person | None:
        return self._by_id.get(person_id)

    def called(self, name: str) -> Person | None:
        return self._by_name.get(name.casefold())

    def as_known_now(self, player: Player) -> Player:
        person = self.person(player.id)
        return person.player if person else player

    def name_for(self, person_id: str) -> str:
        return self.as_known_now(Player(person_id, ANONYMOUS)).name

    def player_called(self, name: str) -> Player:
        """Whoever has that name, on the list or off it, or else someone with an unused id."""
        if person := self.called(name):
            return Player(person.id, person.name)
        ids = (id_for(name, attempt) for attempt in count(1))
        return Player(next(unused for unused in ids if unused not in self._by_id), name)

    def _is_unused(self, name: str) -> bool:
        return not self.called(name) and name.casefold() != ANONYMOUS.casefold()

    def admits(self, player: Player) -> bool:
        """Whether someone may sit down or enter as this player."""
        if person := self.person(player.id):
            return not person.is_banned and person.player == player
        return not player.is_regular or self._is_unused(player.name)

    def including(self, players: Iterable[Player]) -> "Roster":
        """With any of these who have taken a name and are not known yet."""
        new = {p.id: p.name for p in players if p.is_regular and not self.person(p.id)}
        if not new:
            return self
        flags = count(max((person.flag for person in self.people), default=-1) + 1)
        people = (Person(person_id, name, flag=next(flags)) for person_id, name in new.items())
        return Roster((*self.people, *people))

    def including_names(self, names: Iterable[str]) -> "Roster":
        """For the `regulars` setting, which must not bring back someone renamed or unlisted."""
        return self.including(Player(id_for(name), name) for name in names if self._is_unused(name))

    def without(self, people: Collection[Person]) -> "Roster":
        return Roster(tuple(person for person in self.people if person not in people))

    def welcoming(self, players: Iterable[Player]) -> "Roster":
        """With these on the list, whether they are new or had been taken off it."""
        players = list(players)
        roster = self.including(players)
        for player in players:
            if (person := roster.person(player.id)) and person.listing is Listing.UNLISTED:
                roster = roster.with_listing(person.id, Listing.LISTED)
        return roster

    def with_names(self, names: Iterable[str]) -> "Roster":
        """A banned name is left out."""
        return self.welcoming(filter(self.admits, map(self.player_called, names)))

    def _known(self, person_id: str) -> Person:
        if person := self.person(person_id):
            return person
        raise RefusedError(Refusal.OUT_OF_DATE)

    def _with(self, changed: Person) -> "Roster":
        kept = (person for person in self.people if person.id not in changed.merged_ids)
        return Roster(tuple(changed if person.id == changed.id else person for person in kept))

    def may_rename(self, person_id: str, name: str) -> bool:
        return self._is_unused(name) or self.called(name) is self._known(person_id)

    def renamed(self, person_id: str, name: str) -> "Roster":
        require(name and self.may_rename(person_id, name), Refusal.NAME_TAKEN)
        return self._with(replace(self._known(person_id), name=name))

    def merged(self, duplicate_id: str, into_id: str) -> "Roster":
        duplicate, into = self._known(duplicate_id), self._known(into_id)
        require(duplicate is not into and not (duplicate.is_banned or into.is_banned))
        return self._with(replace(into, merged_ids=into.merged_ids + duplicate.ids))

    def with_listing(self, person_id: str, listing: Listing) -> "Roster":
        return self._with(replace(self._known(person_id), listing=listing))
