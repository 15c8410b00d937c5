"""The language that people read. Every sentence passes through `tr` whole, with named gaps."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

from kiosk.settings.declaration import Language

CATALOGUES = Path(__file__).with_name("locale")

_T = TypeVar("_T")
_chosen = Language.ENGLISH
_for_now: ContextVar[Language | None] = ContextVar("for_now", default=None)


class Words(str):
    """Text that remembers how it was put together, so that it can be read aloud in pieces."""

    forms: tuple[str, ...]
    """Its message in English, with the plural if it has one."""
    values: Mapping[str, object]
    language: Language

    def __new__(cls, forms: tuple[str, ...], values: Mapping[str, object]) -> Self:
        words = super().__new__(cls, template(forms, values, language()).format_map(values))
        words.forms, words.values, words.language = forms, values, language()
        return words


def use_language(language: Language) -> None:
    global _chosen
    _chosen = language


def language() -> Language:
    return _for_now.get() or _chosen


@contextmanager
def speaking(code: Language) -> Iterator[None]:
    """For this thread alone, such as while a phone's page is made."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


@contextmanager
def in_english() -> Iterator[None]:
    """For JSON and the log, which never change with the language."""
    with speaking(Language.ENGLISH):
        yield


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


def template(forms: tuple[str, ...], values: Mapping[str, object], code: Language) -> str:
    """The message in that language, with its gaps still open."""
    if len(forms) == 1:
        return forms[0] and translations(code).gettext(forms[0])
    return translations(code).ngettext(forms[0], forms[1], int(str(values["n"])))


def tr(message: str, /, **values: object) -> str:
    return Words((message,), values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The number fills the gap {n}."""
    return Words((one, many), {"n": count, **values})


def retranslated(words: _T) -> _T | str:
    """Words that were kept from before the language changed, as they are said now."""
    if not isinstance(words, Words) or words.language is language():
        return words
    return Words(words.forms, {gap: retranslated(value) for gap, value in words.values.items()})


def for_tr(message: str) -> str:
    """Puts a message in the catalogues. It is passed to `tr` later, when it is shown."""
    return message
