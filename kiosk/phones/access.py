"""Which phones are let in, and the codes that let them in."""

import json
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hardware.hotspot import Wifi
from kiosk.club.records import Profile
from kiosk.rules.events import Player
from kiosk.userfiles import replace_file
from kiosk.web.limits import MOST_PHONES

LANDLORD_SECONDS = 1800.0
_OFF_SCREEN_SECONDS = 2.0
_FILE = ".phones.json"
"""Its dot keeps it out of backups."""
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def _new_code() -> str:
    """Short enough to type, with no letters that look alike. It has 59 bits."""
    return "".join(secrets.choice(_LETTERS) for _ in range(12))


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@dataclass(eq=False)
class Phone:
    token: str = field(default_factory=secrets.token_urlsafe)
    player: Player | None = None
    """Whom its owner has said that they are."""
    is_landlord: bool = False
    used_at: float = float("-inf")
    ticket: str = field(default_factory=_new_code)
    """Each change must bring it and uses it up, so none comes from another site or counts twice."""
    path: str = "/"
    listed_names: tuple[str, ...] = ()
    """Those of a list that the landlord has sent, and not yet agreed to."""
    profile: tuple[object, Future[Profile]] | None = None
    """With the figures that were current when it was asked for."""
    asked_at: float = float("-inf")
    """When it last put a question on the table's screen."""

    def spend_ticket(self, given: str, now: float) -> bool:
        if is_good := _is_same(given, self.ticket):
            self.ticket, self.used_at = _new_code(), now
        return is_good


class PhoneAccess:
    def __init__(self, data: Path | None, in_background: Callable[..., object]) -> None:
        self._file, self._in_background = data and data / _FILE, in_background
        self.address: str | None = None
        """The server's, while it listens."""
        self.wifi: Wifi | None = None
        self.has_had_a_phone = False
        self.phones: list[Phone] = []
        self._secret, self._landlord_code = _new_code(), ("", 0.0)
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            if self._file:
                self._resume(json.loads(self._file.read_bytes()))

    def _resume(self, stored: dict[str, list[list[str]]]) -> None:
        """Guests outlast a restart. The landlord needs a new code."""
        self.phones = [
            Phone(str(token), Player(str(who[0]), str(who[1])) if who else None)
            for token, *who in stored["guests"][:MOST_PHONES]
        ]
        self._secret = str(stored["secret"]) or self._secret

    def save(self) -> None:
        def write(file: Path, content: str) -> None:
            with suppress(OSError):  # at worst, people scan the code again
                replace_file(file, content.encode())
                file.chmod(0o600)

        guests = [
            [one.token, *([one.player.id, one.player.name] if one.player else [])]
            for one in self.phones
        ]
        if self._file:
            self._in_background(
                write, self._file, json.dumps({"secret": self._secret, "guests": guests})
            )

    @property
    def guests_url(self) -> str | None:
        return self.address and f"{self.address}/join/{self._secret}"

    def make_landlords_code(self) -> None:
        self._landlord_code = _new_code(), 0.0

    @property
    def landlords_code_is_used(self) -> bool:
        return not self._landlord_code[0]

    def show_landlords_url(self, now: float) -> str | None:
        """The code works only while it is being shown."""
        if not (self.address and (code := self._landlord_code[0])):
            return None
        self._landlord_code = code, now + _OFF_SCREEN_SECONDS
        return f"{self.address}/join/{code}"

    def find(self, token: str) -> Phone | None:
        return next((one for one in self.phones if _is_same(token, one.token)), None)

    def admits(self, secret: str, now: float) -> bool:
        return _is_same(secret, self._secret) or self._is_landlords(secret, now)

    def _is_landlords(self, secret: str, now: float) -> bool:
        code, until = self._landlord_code
        return now < until and _is_same(secret, code)

    def join(self, secret: str, token: str, now: float, busy: set[Phone]) -> Phone | None:
        """None if there is no room. A phone that is neither named nor `busy` makes way."""
        phone = self.find(token)
        if self._is_landlords(secret, now):
            self._landlord_code = "", 0.0
            self.phones = [one for one in self.phones if one is not phone]
            phone = Phone(player=phone.player if phone else None, is_landlord=True)
        elif not phone and len(self.phones) >= MOST_PHONES:
            spare = (one for one in self.phones if not (one in busy or one.is_landlord))
            if not (
                idlest := min(spare, key=lambda one: (bool(one.player), one.used_at), default=None)
            ):
                return None
            self.phones.remove(idlest)
        phone = phone or Phone()
        self.phones += [phone] * (phone not in self.phones)
        phone.used_at, self.has_had_a_phone = now, True
        self.save()
        return phone

    def throw_out(self, token: str) -> None:
        """The code changes too, or the phone could come straight back."""
        self.phones = [one for one in self.phones if one.token != token]
        self._secret = _new_code()
        self.save()

    def start_afresh(self) -> None:
        """Every guest must scan again."""
        self.phones = [one for one in self.phones if one.is_landlord]
        self._secret = _new_code()
        self.save()

    def end_lapsed(self, now: float) -> None:
        for phone in self.phones:
            if phone.is_landlord and now - phone.used_at > LANDLORD_SECONDS:
                self.phones = [one for one in self.phones if one is not phone]
