"""A phone's page as plain blocks, with what each of its keys and forms does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.rules.turn import Faces
from kiosk.text.language import tr
from kiosk.userfiles import BadInputError


class Done(NamedTuple):
    message: str = ""
    go: str = ""
    """The page to show next, if not the same."""


class Filled(dict[str, str]):
    """A form's fields as they came. One that is missing is empty."""

    file: Path | None = None
    """What was uploaded, under the name that the phone gave it."""

    def __missing__(self, key: str) -> str:
        return ""

    def number(self, key: str, least: int, most: int) -> int:
        given = self[key].strip()
        if not (given.isdecimal() and len(given) < 10 and least <= int(given) <= most):
            raise BadInputError(
                tr("Give a whole number from {least} to {most}.", least=least, most=most)
            )
        return int(given)


Outcome = Done | Future[Done] | None
Handler = Callable[[Filled], Outcome]
"""It refuses by raising BadInputError."""


class Field(NamedTuple):
    name: str
    label: str
    kind: str = "text"
    """Or lines, number, choice, tick, ticks or file."""
    value: str = ""
    hint: str = ""
    choices: Sequence[tuple[str, str]] = ()
    least: int = 0
    most: int = 0
    """The most letters, the highest number, or a file's most bytes."""
    many: bool = False


def choice(name: str, label: str, choices: Mapping[str, str], value: str = "") -> Field:
    return Field(name, label, "choice", value, choices=list(choices.items()))


class Key(NamedTuple):
    text: str
    does: Callable[[], Outcome]
    faces: Faces = ()
    """If there are any, they are drawn in place of the text."""
    warning: str = ""
    """If there is one, it must be agreed to first."""


class Sheet:
    def __init__(self) -> None:
        self.blocks: list[dict[str, Any]] = []
        self.handlers: dict[str, Handler] = {}
        self.upload_limits: dict[str, int] = {}
        self.aloud = ""
        """What a screen reader is told whenever it changes."""

    def add(self, kind: str, **details: object) -> None:
        self.blocks.append({"type": kind, **details})

    def heading(self, text: str) -> None:
        self.add("heading", text=text)

    def text(self, text: str, style: str = "") -> None:
        if text:
            self.add("text", text=text, style=style)

    def table(self, label: str, rows: Iterable[Sequence[str]], head: Sequence[str] = ()) -> None:
        if rows := list(rows):
            self.add("table", label=label, head=head, rows=rows)

    def links(self, links: Iterable[tuple[str, str, str]]) -> None:
        """Each is its text, its path and a note."""
        if listed := [{"text": text, "to": to, "note": note} for text, to, note in links]:
            self.add("links", links=listed)

    def keys(self, name: str, keys: Iterable[Key], label: str = "", style: str = "") -> None:
        """`name` must change whenever the keys come to mean something else."""
        listed = []
        for number, key in enumerate(keys):
            own = f"{name}/{number}"
            self.handlers[own] = lambda filled, does=key.does: does()  # type: ignore[misc]
            listed.append(
                {"text": key.text, "key": own, "faces": key.faces, "warning": key.warning}
            )
        if listed:
            self.add("keys", label=label, keys=listed, style=style)

    def form(
        self, name: str, fields: Iterable[Field], submit: str, handler: Handler, warning: str = ""
    ) -> None:
        fields = list(fields)
        self.handlers[name] = handler
        self.upload_limits.update((name, field.most) for field in fields if field.kind == "file")
        listed = [field._asdict() for field in fields]
        self.add("form", key=name, fields=listed, submit=submit, warning=warning)
