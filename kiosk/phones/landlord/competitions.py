"""Setting competitions up, starting their matches, and every ruling."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from kiosk.club.alphabet import alphabetical
from kiosk.club.competition import FEWEST_SEEDS, LONGEST_NAME, Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.ruling_on import MOST_SCORE, open_byes, still_in, winners_by
from kiosk.club.rulings import Ruling, Verdict
from kiosk.club.season import seeds_of
from kiosk.phones.guest_pages import add_standings
from kiosk.phones.sheet import Done, Field, Filled, Key, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.rules.events import Player
from kiosk.rules.options import Format
from kiosk.table import commands
from kiosk.text import competitions as words
from kiosk.text.club import effect_of, ruling_in_words
from kiosk.text.language import tr
from kiosk.text.settings import game_name
from kiosk.text.words import dated
from kiosk.userfiles import BadInputError

_LONGEST_PERSON = 30


def _path(competition: Competition) -> str:
    return f"/landlord/competition/{competition.id}"


def _found(visit: Visit, competition_id: str) -> Competition:
    if competition := visit.view.club.find(competition_id):
        return competition
    raise LookupError(competition_id)


def _called(visit: Visit, typed: str) -> Player:
    return visit.view.roster.player_called(visit.clean_name(typed, _LONGEST_PERSON))


def _draw(visit: Visit, draw: commands.MakeDraw) -> Done:
    visit.obey(draw)
    return Done(go=_path(visit.view.club.competitions[-1]))


def _make_draw(visit: Visit, filled: Filled) -> Done:
    games, lines = (
        visit.view.settings.games,
        f"{filled['regulars']}\n{filled['others']}".splitlines(),
    )
    entrants = {one.id: one for one in (_called(visit, line) for line in lines if line.strip())}
    legs = filled.number("legs", 0, 2)
    rules, kind = (
        games[filled.number("game", 0, len(games) - 1)].rules,
        Kind.LEAGUE if legs else Kind.KNOCK_OUT,
    )
    given = tuple(entrants.values()), visit.context.today(), filled["name"], legs or 1
    return _draw(visit, commands.MakeDraw(kind, rules, *given))


def new_page(sheet: Sheet, visit: Visit) -> None:
    kinds = {
        "1": tr("League: pairs meet once"),
        "2": tr("League: pairs meet twice"),
        "0": tr("Knock-out"),
    }
    games = {str(n): game_name(game.name) for n, game in enumerate(visit.view.settings.games)}
    regulars = [(name, name) for name in visit.kiosk.regulars()]
    fields = [
        Field(
            "name", tr("Name"), hint=tr("With none, it goes by today's date."), most=LONGEST_NAME
        ),
        choice("legs", tr("Competition"), kinds),
        choice("game", tr("Game"), games),
        *[Field("regulars", tr("Who plays"), "ticks", choices=regulars)] * bool(regulars),
        Field("others", tr("New names, one to a line"), "lines"),
    ]
    sheet.heading(tr("A new competition"))
    sheet.form(
        f"draw-{hash(tuple(games.values()))}",
        fields,
        tr("Make the draw"),
        partial(_make_draw, visit),
    )


def list_page(sheet: Sheet, visit: Visit) -> None:
    club = visit.view.club
    sheet.heading(tr("Competitions"))
    sheet.links([(tr("A new competition"), "/landlord/new-competition", "")])
    in_order = sorted(club.competitions, key=lambda one: not one.is_over)[::-1]
    sheet.links(
        (words.title(one, club), _path(one), words.state_of(one, words.namer(club.roster, one)))
        for one in in_order
    )


def _rule(visit: Visit, one: Competition, ruling: Ruling, newcomer: Player | None = None) -> Done:
    visit.obey(commands.MakeRuling(one.id, replace(ruling, day=visit.context.today()), newcomer))
    ruled = _found(visit, one.id)
    return Done(ruling_in_words(ruled.rulings[-1], ruled, visit.view.roster), _path(one))


def _match_links(
    visit: Visit, one: Competition, matches: Collection[Match]
) -> Iterator[tuple[str, str, str]]:
    name = words.namer(visit.view.roster, one)
    for match in matches:
        path = f"/landlord/match/{one.id}/{match.first}/{match.second}/{match.leg}"
        if len(match.pair) == 2:
            yield (
                words.pairing(match, name),
                path,
                words.how_it_went(match) or words.stage_of(one, match),
            )


def _add_player_forms(sheet: Sheet, visit: Visit, one: Competition) -> None:
    name, newcomer = (
        words.namer(visit.view.roster, one),
        Field("name", tr("Who comes in?"), most=_LONGEST_PERSON),
    )

    def add(verdict: Verdict, entrants: Collection[str], question: str, submit: str) -> None:
        def rule(filled: Filled) -> Done:
            coming = None if verdict is Verdict.DROP_OUT else _called(visit, filled["name"])
            return _rule(visit, one, Ruling(verdict, frozenset([filled["entrant"]])), coming)

        names = {
            entrant: name(entrant)
            for entrant in sorted(entrants, key=lambda e: alphabetical(name(e)))
        }
        who = choice("entrant", question, names)._replace(hint=effect_of(Ruling(verdict), one))
        if names:
            sheet.form(
                verdict, [who, *[newcomer] * (verdict is not Verdict.DROP_OUT)], submit, rule
            )

    def join(filled: Filled) -> Done:
        return visit.change(commands.JoinLeague(one.id, _called(visit, filled["name"])), _path(one))

    add(Verdict.REPLACED, still_in(one), tr("Who leaves?"), tr("Replace a player"))
    add(Verdict.LATE_ENTRY, open_byes(one), tr("Whose bye?"), tr("A latecomer takes a bye"))
    add(
        Verdict.DROP_OUT,
        still_in(one) if one.table else (),
        tr("Who drops out?"),
        tr("Someone drops out"),
    )
    if one.takes_latecomers:
        sheet.form(
            "join",
            [newcomer._replace(label=tr("A latecomer's name"))],
            tr("Add to the league"),
            join,
        )


def changes_page(sheet: Sheet, visit: Visit, competition_id: str) -> None:
    one = _found(visit, competition_id)
    sheet.links([(words.title(one, visit.view.club), _path(one), tr("Back"))])
    _add_player_forms(sheet, visit, one)
    name = Field("name", tr("Name"), value=one.name, most=LONGEST_NAME)
    sheet.form(
        "rename",
        [name],
        tr("Rename"),
        lambda filled: visit.change(commands.NameCompetition(one.id, filled["name"])),
    )
    if one.ready:
        ending = Ruling(Verdict.ENDED)
        end = Key(
            tr("End it now"), partial(_rule, visit, one, ending), warning=effect_of(ending, one)
        )
        sheet.keys("end", [end])


def _add_play_offs(sheet: Sheet, visit: Visit, league: Competition) -> None:
    seeds = seeds_of(league, visit.view.roster)

    def draw(filled: Filled) -> Done:
        top = seeds[: filled.number("count", FEWEST_SEEDS, len(seeds))]
        given = league.rules, top, visit.context.today(), filled["name"]
        return _draw(visit, commands.MakeDraw(Kind.KNOCK_OUT, *given, is_seeded=True))

    if len(seeds) >= FEWEST_SEEDS:
        sizes = {
            str(n): tr("The top {count}", count=n) for n in range(FEWEST_SEEDS, len(seeds) + 1)
        }
        name = Field("name", tr("Name"), value=words.play_off_name(league), most=LONGEST_NAME)
        count = choice("count", tr("Who plays"), sizes, str(min(len(seeds), 4)))
        sheet.heading(tr("Play-offs"))
        sheet.form("play-offs", [name, count], tr("Make the draw"), draw)


def competition_page(sheet: Sheet, visit: Visit, competition_id: str) -> None:
    one, roster = _found(visit, competition_id), visit.view.roster
    add_standings(sheet, visit, one)
    if due := one.due(visit.context.today()):
        sheet.heading(tr("Tonight's matches"))
        sheet.links(_match_links(visit, one, due))
    elif one.table:
        _add_play_offs(sheet, visit, one)
    sheet.heading(tr("More"))
    every, changes = f"/landlord/matches/{one.id}", f"/landlord/changes/{one.id}"
    sheet.links([(tr("Every match"), every, ""), (tr("Players, name and ending"), changes, "")])
    if one.rulings:
        sheet.heading(tr("Rulings so far"))
    for ruling in reversed(one.rulings):
        said = ruling_in_words(ruling, one, roster)
        label = f"{dated(ruling.day)}: {said}" if ruling.day else said
        back = partial(visit.change, commands.TakeRulingBack(one.id, ruling.number))
        sheet.keys(f"back-{hash(ruling)}", [Key(tr("Take it back"), back, warning=label)], label)


def matches_page(sheet: Sheet, visit: Visit, competition_id: str) -> None:
    one = _found(visit, competition_id)
    sheet.links([(words.title(one, visit.view.club), _path(one), tr("Back"))])
    stages = {words.week_name(week): matches for week, matches in one.weeks.items()}
    stages = stages or {words.round_name(one, n): matches for n, matches in enumerate(one.rounds)}
    for title, matches in stages.items():
        sheet.heading(title)
        sheet.links(_match_links(visit, one, matches))


def _enter_result(visit: Visit, one: Competition, match: Match, filled: Filled) -> Done:
    def scores(kind: str, most: int) -> tuple[tuple[str, int], ...]:
        return tuple((who, filled.number(f"{kind}-{who}", 0, most)) for who in match.entrants)

    rounds = scores("rounds", one.rules.rounds) if one.rules.format is Format.BEST_OF else ()
    ruling = Ruling(
        Verdict.ENTERED, match.pair, (), None, 0, match.leg, scores("total", MOST_SCORE), rounds
    )
    if not (winners := tuple(filled["winner"].split()) or winners_by(ruling, one)):
        raise BadInputError(tr("That score does not say who won. Pick the winner."))
    return _rule(visit, one, replace(ruling, winners=winners))


def _result_fields(one: Competition, match: Match, name: words.Namer) -> Iterator[Field]:
    result = match.result
    for who in match.entrants if one.rules.format is Format.BEST_OF else ():
        had, label = result and result.rounds_of(who), tr("{name}'s rounds", name=name(who))
        yield Field(
            f"rounds-{who}", label, "number", "" if had is None else str(had), most=one.rules.rounds
        )
    for who in match.entrants:
        had, label = result and result.total_of(who), tr("{name}'s total", name=name(who))
        yield Field(
            f"total-{who}", label, "number", "" if had is None else str(had), most=MOST_SCORE
        )
    winners = {"": tr("As the score says"), **{who: name(who) for who in match.entrants}}
    yield choice(
        "winner",
        tr("Winner"),
        winners | ({" ".join(match.entrants): tr("A draw")} if one.table else {}),
    )


def _start(visit: Visit, one: Competition, match: Match) -> Done:
    if commands.StartMatch not in visit.view.legal:
        raise BadInputError(tr("Finish or end the game on the table."))
    visit.obey(commands.ConfirmResult())
    visit.obey(commands.StartMatch(one.id, *match.meeting))
    return Done(go="/")


def match_page(
    sheet: Sheet, visit: Visit, competition_id: str, first: str, second: str, leg: str
) -> None:
    one = _found(visit, competition_id)
    if not (match := one.match(frozenset([first, second]), int(leg))):
        raise LookupError(first, second)
    name = words.namer(visit.view.roster, one)
    sheet.links([(words.title(one, visit.view.club), _path(one), tr("Back"))])
    sheet.heading(words.pairing(match, name))
    sheet.text(" · ".join(filter(None, (words.stage_of(one, match), words.how_it_went(match)))))
    if is_ready := match in one.ready:
        sheet.keys(
            "start",
            [Key(tr("Start it at the table"), partial(_start, visit, one, match))],
            style="play",
        )
    enter = partial(_enter_result, visit, one, match)
    sheet.form(
        f"result-{hash(match)}", _result_fields(one, match, name), tr("Save the result"), enter
    )
    absences = {
        tr("{name} has not turned up", name=name(absent)): (present,)
        for absent, present in (match.entrants, match.entrants[::-1])
    }
    keys = (
        Key(
            text,
            partial(_rule, visit, one, Ruling(Verdict.NO_SHOW, match.pair, came, leg=match.leg)),
        )
        for text, came in (*absences.items(), (tr("Neither has turned up"), ()))
    )
    sheet.keys("absent", keys if is_ready else ())
