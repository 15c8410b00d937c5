"""The language that people read. Every sentence passes through `tr` whole, with named gaps."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Self

from kiosk.settings.declaration import Language

CATALOGUES = Path(__file__).with_name("locale")

_chosen = Language.ENGLISH
_for_programs: ContextVar[bool] = ContextVar("for_programs", default=False)


class Words(str):
    """Text that remembers how it was put together, so that it can be read aloud in pieces."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, values: Mapping[str, object]) -> Self:
        words = super().__new__(cls, template.format_map(values))
        words.template, words.values = template, values
        return words


def use_language(language: Language) -> None:
    global _chosen
    _chosen = language


def language() -> Language:
    return Language.ENGLISH if _for_programs.get() else _chosen


@contextmanager
def in_english() -> Iterator[None]:
    """For JSON and the log, which never change with the language."""
    token = _for_programs.set(True)
    try:
        yield
    finally:
        _for_programs.reset(token)


@cache
def translations(code: Language) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that no compiled copy can fall out of date."""
    if code is Language.ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def tr(message: str, /, **values: object) -> Words:
    return Words(translations(language()).gettext(message) if message else "", values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> Words:
    """The number fills the gap {n}."""
    return Words(translations(language()).ngettext(one, many, count), {"n": count, **values})


def for_tr(message: str) -> str:
    """Puts a message in the catalogues. It is passed to `tr` later, when it is shown."""
    return message
