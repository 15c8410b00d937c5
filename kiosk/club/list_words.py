"""The English, German and Spanish words that mark a line in a list as something other than a name.

All are written as `plain_words` gives them: in lower case, with no accents or punctuation.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from kiosk.club.alphabet import plain_words


class Column(Enum):
    NAME = auto()
    """The whole name, unless another column has the first name or the surname."""
    PLAYER = auto()
    """As NAME, but it gives way to it, since a column headed Player may hold numbers."""
    FIRST_NAME = auto()
    SURNAME = auto()
    SECOND_SURNAME = auto()
    SURNAME_COMMA_FIRST_NAME = auto()


_PERSON = (
    "players?|members?|regulars?|entrants?|participants?|competitors?"
    "|(spieler|teilnehmer)( ?in(nen)?)?|mitglied(er)?|stammgaste?"
    "|jugador(a|as|es)?( as?)?|participantes?|soci[oa]s?|miembros?"
)
_FIRST_NAME = r"(first|given|christian|fore) ?names?( s)?|vornamen?|rufname|nombre\sde\spila"
_SURNAME = (
    "(sur|last|family) ?names?|(nach|familien|zu)namen?"
    "|apellidos?( s)?|(primer|1|1er) apellido|apellido ?(1|paterno)"
)
_HEADINGS = {
    Column.NAME: (
        f"names?|namen|nombres?( s)?|(full|{_PERSON}) ?name[sn]?|name (of|des) ({_PERSON})s?"
        f"|nombre (completo|(del|de la) ({_PERSON}))|(vollstandiger|voller) name"
        f"|(name|nombre|vor|{_FIRST_NAME}) ((and|und|y) )?({_SURNAME})|vorname (und )?name"
    ),
    Column.PLAYER: f"{_PERSON}|who|wer|quien|nicknames?|spitznamen?|apodos?",
    Column.FIRST_NAME: _FIRST_NAME,
    Column.SURNAME: _SURNAME,
    Column.SECOND_SURNAME: "(segundo|2|2o|2do) apellido|apellido ?(2|materno)",
    Column.SURNAME_COMMA_FIRST_NAME: (
        f"(name|{_SURNAME}) ((and|und|y) )?(name|nombres?|{_FIRST_NAME})"
    ),
}
_TOTAL = (
    "(sub)?total(s|es)?|average|promedio"
    "|(zwischen|gesamt)?summe|(ins)?gesamt|(gesamt)?ergebnis|anzahl|mittelwert|durchschnitt"
)
_ONLY_IN_TITLES = (
    "players|members|regulars|entrants|participants|names|league|tournament|championship|season"
    "|knockout|roster|report|export(ed)?|generated|printed|updated"
    r"|spieler(innen)?|teilnehmer|mitglieder|stammgaste|stammtisch|saison|\w{3,}(liga|liste)"
    r"|\w*(turnier|meisterschaft)|jugador[ae]s|participantes|socios|miembros|nombres|listado"
    "|torneo|campeonato|temporada"
)
_ALSO_IN_NAMES = (
    "list|team|club|group|division|reserves|subs|cup|dice|night|pub|inn|arms|page|table"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)days?|liga|liste|mannschaft|gruppe|verein|ersatz"
    r"|wurfel\w*|\w+abend|seite|tisch|lista|equipo|grupo|reservas|suplentes|copa|dados|pagina|bar"
)
_NUMBER_OR_LINK = r"\d+|[a-z]|of|on|at|the|for|am|vom|von|der|de|del|el|la|los|grand|general"


@lru_cache(1000)
def _column_headed(cell: str) -> Column | None:
    words = plain_words(re.sub(r"\s\(.*\)", "", cell))
    return next((kind for kind, known in _HEADINGS.items() if re.fullmatch(known, words)), None)


def columns_headed(cells: list[str]) -> list[Column | None]:
    """First and Last head names only as a pair, and where nothing else does."""
    kinds, words = list(map(_column_headed, cells)), [cell.lower() for cell in cells]
    pair = {"first": Column.FIRST_NAME, "last": Column.SURNAME}
    return list(map(pair.get, words)) if pair.keys() <= set(words) and not any(kinds) else kinds


def _has_word(cell: str, known: str) -> bool:
    return any(re.fullmatch(known, word) for word in plain_words(cell).split())


def _has_only(cell: str, known: str) -> bool:
    return all(re.fullmatch(known, word) for word in plain_words(cell).split())


def is_total(cell: str) -> bool:
    """Such as "Grand total" or "Summe: 12 Spieler"."""
    return _has_word(cell, _TOTAL) and is_label(cell)


def may_be_total(cell: str) -> bool:
    """These are also people's names."""
    return cell.lower() in ("sum", "suma", "count")


def is_label(cell: str) -> bool:
    """Whether it is no name wherever it stands, such as "Team B" or "Paid in cash:"."""
    if cell.endswith(":") or cell.startswith("# "):
        return True
    # Someone may be called List or Friday, but nobody is called "Friday list".
    unmistakable = f"{_TOTAL}|{_ONLY_IN_TITLES}|reserves|reservas|suplentes"
    known = f"{unmistakable}|{_ALSO_IN_NAMES}" if " " in cell else unmistakable
    return _has_word(cell, known) and _has_only(cell, f"{known}|{_NUMBER_OR_LINK}")


def has_date(cell: str) -> bool:
    return bool(re.search(r"\d+([./-])\d+\1\d+", cell))


def is_title(cell: str) -> bool:
    """For a line above the first name, where one telling word is enough."""
    if is_label(cell) or has_date(cell) or _has_word(cell, _ONLY_IN_TITLES):
        return True
    return _has_word(cell, _ALSO_IN_NAMES) and _has_word(cell, r"20\d\d")


def may_be_title(cell: str) -> bool:
    """Such as "The Red Lion" or "Friday night", which could also be what someone is called."""
    return _has_word(cell, rf"{_ALSO_IN_NAMES}|20\d\d") or bool(
        re.match("(the|die|zum|zur|los|las) ", plain_words(cell))
    )
