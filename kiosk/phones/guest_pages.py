"""What any phone is shown: the live game, the competitions, the records and its own page."""

from functools import partial

from kiosk.club.competition import Competition
from kiosk.club.records import Period, board_rules
from kiosk.phones.playing import add_turn
from kiosk.phones.scoreboard import add_scores, add_stage
from kiosk.phones.sheet import Done, Field, Filled, Key, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.rules.events import LONGEST_PLAYER_NAME, Player
from kiosk.table import commands
from kiosk.table.view import Phase
from kiosk.text import competitions as words
from kiosk.text import league_tables as tables
from kiosk.text.balances import owing
from kiosk.text.language import tr, tr_plural
from kiosk.text.records import board_title, explain_board
from kiosk.text.settings import game_name, period_name
from kiosk.text.words import dated, decimal, name_of
from kiosk.ui.play.records import boards_worth_showing
from kiosk.userfiles import BadInputError

_MOST_FIXTURES = 20


def _sit_down(visit: Visit, player: Player) -> Done:
    """Someone who cannot be seated now is still known, for when their match comes."""
    others = (phone.player for phone in visit.kiosk.access.phones if phone is not visit.phone)
    if any(other and visit.view.roster.as_known_now(other).id == player.id for other in others):
        raise BadInputError(tr("Another phone is playing as {name}.", name=player.name))
    visit.kiosk.stop_demo(visit.now)
    view = visit.view
    is_here = any(one.id == player.id for one in view.next_players)
    if not (is_here or view.may_take_name(player)):
        raise BadInputError(tr("{name} is taken. Add a letter to it.", name=player.name))
    if is_here:
        pass
    elif view.phase is Phase.EMPTY:
        visit.obey(commands.Start(view.settings.rules, (player, Player.guest(2))))
    elif view.unnamed_seat and commands.TakeName in view.legal:
        visit.obey(commands.TakeName(view.unnamed_seat, player))
    elif commands.AddPlayer in view.legal:
        visit.obey(commands.AddPlayer(player=player))
    visit.phone.player = player
    visit.kiosk.access.save()
    return Done("" if visit.is_seated else tr("There is no seat for you just now."))


def _take_name(visit: Visit, filled: Filled) -> Done:
    """A regular's name may be longer than one that can be spelt at the table."""
    roster, typed = visit.view.roster, " ".join(filled["own-name"].split())
    name = typed if roster.called(typed) else visit.clean_name(typed, LONGEST_PLAYER_NAME)
    return _sit_down(visit, roster.player_called(name))


def _forget(visit: Visit) -> None:
    visit.phone.player = None
    visit.kiosk.access.save()


def _add_seating(sheet: Sheet, visit: Visit) -> None:
    me, take = visit.me, partial(_take_name, visit)
    if me and visit.is_seated:
        is_waiting = me in visit.view.evening.latecomers
        sheet.text(tr("You play in the next game.") * is_waiting, "large")
    elif me:
        sit = Key(tr("Sit down as {name}", name=me.name), partial(_sit_down, visit, me))
        sheet.keys("sit", [sit], style="play")
        sheet.keys("forget", [Key(tr("That is not me"), partial(_forget, visit))])
    else:
        name = Field("own-name", tr("Your name"), most=30)
        sheet.form("name", [name], tr("Take a seat"), take)
        if regulars := visit.kiosk.regulars():
            pick = choice("own-name", tr("Or pick a regular"), {name: name for name in regulars})
            sheet.form("regular", [pick], tr("That is me"), take)


def _add_fixtures(sheet: Sheet, visit: Visit, competition: Competition) -> None:
    name, due = words.namer(visit.view.roster, competition), competition.due(visit.context.today())
    rows = [(words.pairing(match, name), words.stage_of(competition, match)) for match in due]
    sheet.table(tr("Fixtures"), rows[:_MOST_FIXTURES])


def live_page(sheet: Sheet, visit: Visit) -> None:
    view = visit.view
    if view.phase is Phase.SETTLING:
        sheet.heading(tr("Settle up"))
        sheet.table(tr("Tokens"), [(name_of(one.player), owing(one)) for one in view.balances])
        return
    if view.phase is Phase.EMPTY:
        sheet.text(tr("The table is free."), "large")
        _add_seating(sheet, visit)
        for competition in view.club.running:
            sheet.heading(words.title(competition, view.club))
            _add_fixtures(sheet, visit, competition)
        return
    if view.phase is Phase.OFFERED_BACK:
        sheet.text(tr("A game is waiting. Press green at the table to carry on."), "large")
    board = visit.board()
    if not visit.is_seated and not view.state.begun:
        _add_seating(sheet, visit)
    add_stage(sheet, board, view.game.rules)
    add_turn(sheet, visit)
    add_scores(sheet, board)
    if visit.is_seated or view.state.begun:
        _add_seating(sheet, visit)
    if visit.is_seated and view.state.begun:
        sheet.links([(tr("Ask for a correction"), "/correct", "")])


def add_standings(sheet: Sheet, visit: Visit, competition: Competition) -> None:
    name = words.namer(visit.view.roster, competition)
    sheet.heading(words.title(competition, visit.view.club))
    sheet.text(words.state_of(competition, name))
    head = tr("Name"), *tables.short_headings()
    sheet.table(tr("The table"), tables.table_rows(competition, name), head)
    sheet.text(tables.key_to_marks(competition) * bool(competition.table), "quiet")


def league_page(sheet: Sheet, visit: Visit) -> None:
    if not visit.view.club.competitions:
        sheet.text(tr("No league or knock-out has been played yet."), "large")
        return
    whole, saved = tr("Every fixture, result and bracket"), tr("Save that page, to pass on")
    sheet.links([(whole, "/files/league.html", ""), (saved, "/files/league.html?save", "")])
    for competition in visit.view.club.current:
        add_standings(sheet, visit, competition)
        _add_fixtures(sheet, visit, competition)


def records_page(sheet: Sheet, visit: Visit) -> None:
    view, records = visit.view, visit.context.records
    filled = {(one.rules, one.kind): one for one in records.boards}
    for game, kind in boards_worth_showing(view, records):
        board = filled.get((board_rules(game.rules), kind))
        sheet.heading(title := board_title(game, board.last_played if board else None))
        sheet.text(
            explain_board(game, kind, view.settings) if board else tr("Yours for the taking"),
            "quiet",
        )
        rows = [
            (period_name(period) * (place == 0), name_of(record.holder), str(record.mark))
            for period in Period
            for place, record in enumerate(board.best[period] if board else ())
        ]
        sheet.table(title, rows)


def own_page(sheet: Sheet, visit: Visit) -> None:
    phone, records, me = visit.phone, visit.context.records, visit.me
    if not (me and (person := visit.view.roster.person(me.id))):
        sheet.text(tr("Take a seat, and the table keeps your figures."), "large")
        return
    sheet.heading(me.name)
    if not phone.profile or phone.profile[0] != (records.figures, person):
        phone.profile = (records.figures, person), records.profile(person)
        phone.profile[1].add_done_callback(visit.kiosk.note_change)
    own = next((one for one in records.figures.regulars if one.id == person.id), None)
    if not (own and phone.profile[1].done()) or phone.profile[1].exception():
        sheet.text(tr("Nothing here yet"), "quiet")
        return
    profile = phone.profile[1].result()
    sheet.text(
        tr_plural("Won {wins} of {n} game.", "Won {wins} of {n} games.", own.games, wins=own.wins)
    )
    form = " ".join(tr(tables.LETTERS[finish]) for finish in profile.form)
    mean = decimal(own.points / (own.turns or 1))
    figures = (tr("Form, the latest last"), form), (tr("Mean turn"), mean)
    sheet.table(me.name, [*figures, (tr("Midnights"), str(own.midnights))])
    best = [
        (game_name(name), dated(when.astimezone().date()), str(n)) for n, name, when in profile.best
    ]
    rivals = [(name, f"{won}\N{EN DASH}{lost}") for name, won, lost in profile.rivals]
    for title, rows in ((tr("Best games"), best), (tr("Head to head"), rivals)):
        if rows:
            sheet.heading(title)
            sheet.table(title, rows)
