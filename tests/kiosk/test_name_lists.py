"""A list of names is read as its author meant, or refused by its line."""

from itertools import groupby

import pytest

from kiosk.club.alphabet import alphabetical, initial
from kiosk.club.name_list import names_in
from kiosk.text.errors import explain
from kiosk.userfiles import BadInputError, read_text


@pytest.fixture
def read(tmp_path):
    def names(saved):
        path = tmp_path / "names.csv"
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return names_in(read_text(path), path.name)

    return names


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
        ("cp1252", "\n"),
        ("mac-roman", "\r"),
    ],
)
@pytest.mark.parametrize("names", [["Ann", "Müller"], ["José", "Iñaki"], ["Àlex", "Martí"]])
def test_accents_survive_each_encoding(read, names, encoding, newline):
    assert read(newline.join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    "saved",
    [
        "Zoë\nOld Salt\n",
        "\ufeffName;Team\r\nZoë;A\r\n;\r\nOld Salt;B\r\n",
        'Players\n\nTeam,NAME\nA,Zoë\nB,"Old  Salt "\nA,Zoë\n'.encode("cp1252"),
        "sep=;\nname;paid\nZoe\u0308;1,50\nOld\u00a0Salt;2,00",
        "Phone\tName\n1\tZoë\n2\tOld Salt\n".encode("utf-16"),
        "Spieler\nZoë\nOld Salt",
        "Spieler/in:\nZoë\nOld Salt",
        "Nº;Jugador/a\n1;Zoë\n2;Old Salt\n3;\n4;",
        "Player,Name\n1,Zoë\n2,Old Salt",
        "Team,Name,First,Last\nTotal,Zoë,3,0\nB,Old Salt,1,2",
        "Name,Status\nZoë,Member\nOld Salt,Player",
        "Dice league 2026\nZoë\nOld Salt",
        "Würfelliga\n\nZoë\nOld Salt",
        "Lista de jugadores\n====\nZoë\nOld Salt",
        "The Red Lion\nName\nZoë\nOld Salt",
        "Red Lion,,\nPrinted 3/4/2026,,\n,,\nNo.,Name,Paid\n1,Zoë,5\n2,Old Salt,5\n,Total,10",
        "Zoë\nOld Salt\nTotal",
        "Zoë\nOld Salt\nTotal: 2 players",
        "Nr;Name;Bezahlt\n1;Zoë;5\n2;Old Salt;5\nSumme;2;10",
        "Players\nZoë\nName\nOld Salt",
        "Name,Team\nZoë,A\n\nTeam,Name\nB,Old Salt",
        "Spieler;Team\nZoë;A\nSpieler;Team\nOld Salt;B",
        "Team A\nZoë\n\nTeam B\nOld Salt",
        "Paid:\nZoë\nStill to pay:\nOld Salt",
        "1. Zoë\n2) Old Salt\n3.",
        "1 Zoë\n2 Old Salt",
        "1;Zoë;07700 900123\n2;Old Salt;salt@example.org",
        "- Zoë\n• Old Salt",
        "\u200eZoë,\n\n\nOld Salt,\n\x1a",
        "| Name | Team |\n|---|---|\n| Zoë | A |\n| Old Salt | B |",
    ],
)
def test_a_list_gives_the_same_people_however_it_is_laid_out(read, saved):
    assert read(saved) == ["Zoë", "Old Salt"]


@pytest.mark.parametrize(
    "saved",
    [
        "Name;Vorname\nRuiz;Ana\nRuiz;Jo\nKern;Jo",
        "Name,Surname\nAna,Ruiz\nJo,Ruiz\nJo,Kern",
        "Last Name,Paid,First_Name\nRuiz,y,Ana\nRuiz,n,Jo\nKern,y,Jo",
        "Last,First\nRuiz,Ana\nRuiz,Jo\nKern,Jo",
        "Nachname\tVorname\nRuiz\tAna\nRuiz\tJo\nKern\tJo",
        "Apellidos;Nombre\nRuiz;Ana\nRuiz;Jo\nKern;Jo",
        "Nr;Name, Vorname\n1;Ruiz, Ana\n2;Ruiz, Jo\n3;Kern, Jo",
        "Name,Surname\nAna Ruiz,Ruiz\nJo Ruiz,Ruiz\nJo Kern,Kern",
        "Nombre y apellidos\nAna Ruiz\nJo Ruiz\nJo Kern",
    ],
)
def test_first_names_and_surnames_are_joined_in_that_order(read, saved):
    assert read(saved) == ["Ana Ruiz", "Jo Ruiz", "Jo Kern"]


def test_both_spanish_surnames_are_kept(read):
    saved = "Primer apellido;Segundo apellido;Nombre\nGil;Gil;Ana\nGil;;Ana"
    assert read(saved) == ["Ana Gil Gil", "Ana Gil"]


def test_names_that_look_like_something_else_are_kept(read):
    names = ["Gary Player", "50 Cent", "Friday", "Dave (Team B)", "Total Tom", "Peter List", "李明"]
    names += ["O\u2019Neil", "J. R.", "The Captain", "Bob 1966", "Žofie", "JOÃO", "Al", "Jo B"]
    assert read("\n".join(names)) == read("\n".join(["Name", *names])) == names
    assert read("First name,Surname\nGary,Player\nAnn,Last") == ["Gary Player", "Ann Last"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("\n".join(f"N{number}" for number in range(501)), "more than 500 names"),
        ("Ann,Smith\nBob,Jones\n", "line 1: there are several columns; head them Name"),
        ("Ann, Bob, Cal", "line 1: there are several columns"),
        ("Name,Name\nAnn,Bob", "line 1: two columns are headed as names"),
        ('name\nAnn\n"Bob\nCal\n', "line 3: a quotation mark is not closed"),
        ("Name,Team\nSmith, Ann,A", "line 2: it has more columns than the heading"),
        (f"Ann\n{'x' * 31}\n", "line 2: a name is 30"),
        ("name\nAnn\n-----\n", "line 3: '-----' is not a name"),
        ("Name\nAnn\n#N/A", "line 3: '#N/A' is not a name"),
        ("Player,Team\n1,Ann", "line 2: '1' is not a name"),
        ("name\n", "no names"),
        ("", "no names"),
        ("The Red Lion\nAnn\nBob", "line 1: 'The Red Lion' may be a title; add a line that says"),
        ("Red Lion\n\nAnn Lee\nBob Ray", "line 1: 'Red Lion' may be a title"),
        ("Red Lion\n1. Ann\n2. Bob", "line 1: 'Red Lion' may be a title"),
        ("Red Lion\nAnn\nBob\nCal", "line 1: 'Red Lion' may be a title"),
        ("Nombre\nAna\nSuma", "line 3: 'Suma' may be a total; delete it, or add an initial"),
        ("Ann\nBob\nName\nCal", "line 1: 'Ann' is above the heading; move it below"),
        ("Ann\nName\nZoe", "line 1: 'Ann' is above the heading"),
        ("Ann,A\nName,Team\nZoe,B", "line 1: 'Ann A' is above the heading"),
        ("Name,Team\nDave,A\nAnn,A\nDAVE,B", "line 4: 'DAVE' is also on line 2; delete one, or"),
        ("Ann\nŁukasz".encode("cp1252", "replace"), "line 2: '?ukasz' has lost a letter"),
        ("Ann\r\nJosé".encode("mac-roman"), "line 2: 'JosŽ' has lost a letter"),
        ("Ann\r\nMüller".encode("cp850"), "has lost a letter; correct it, and save as CSV UTF-8"),
        ("Ann\nJosÃ©", "line 2: 'JosÃ©' has lost a letter"),
        ("Ann\nBob".encode("utf-16")[:-1], "not a text file"),
        (b"PK\x03\x04\x14\0\0\0", "not a text file; save it as plain text or CSV"),
    ],
    ids=lambda given: ascii(given[:12]),
)
def test_a_list_in_doubt_is_refused_with_the_cause_and_the_fix(read, saved, cause):
    with pytest.raises(BadInputError) as refusal:
        read(saved)
    assert cause in explain(refusal.value)


def test_a_heading_settles_whether_the_first_line_is_a_title(read):
    assert read("The Captain\nName\nAnn") == ["Ann"]
    assert read("Name\nThe Captain\nAnn") == ["The Captain", "Ann"]


def test_accented_names_are_sorted_and_split_with_their_plain_letters():
    groups = {
        "#": ["!!!", "007"],
        "A": ["Adam", "Álvaro", "amy", "'Arry"],
        "B": ["Bob", "Борис"],
        "E": ["Emile", "Émile", "Eve"],
        "L": ["Lee", "Łukasz", "Lyn"],
        "O": ["Oliver", "O\u2019Neil", "Øyvind"],
        "S": ["Strasser", "Straßmann", "Strauss"],
    }
    names = sorted((name for group in groups.values() for name in group), reverse=True)
    split = groupby(sorted(names, key=alphabetical), initial)
    assert [(letter, list(group)) for letter, group in split] == list(groups.items())


def test_a_repeated_name_is_one_person(read):
    assert read("Dave\nAnn\nDAVE") == read("1. Dave\n2. Ann\n3. Dave") == ["Dave", "Ann"]
