"""Reading a screen's words aloud, from recordings of the pieces that they are made of."""

from collections.abc import Container, Iterator
from string import Formatter

from kiosk.settings.declaration import Language
from kiosk.text.language import Words, template
from kiosk.voice.call_names import number_calls, own_name_call, piece_call, slug


def calls_for(text: object, language: Language, recorded: Container[str]) -> Iterator[str]:
    """A name with no recording is spelt."""
    if isinstance(text, Words):
        for piece, gap, _, _ in Formatter().parse(template(text.forms, text.values, language)):
            if slug(piece):
                yield piece_call(piece)
            if gap:
                yield from calls_for(text.values[gap], language, recorded)
    elif (name := own_name_call(str(text))) in recorded:
        yield name
    else:
        for word in filter(None, slug(str(text)).split("-")):
            if word.isdecimal():
                yield from number_calls(int(word))
            elif piece_call(word) in recorded:
                yield piece_call(word)
            else:
                yield from (f"letter-{letter}" for letter in word)
