"""A table with no screen, and short ways to put things in its inbox."""

from datetime import date

from kiosk.demo.table import simulated_table
from kiosk.rules.events import Source
from kiosk.settings.values import Settings
from kiosk.table import commands
from kiosk.table.feeds import AdviceFeed, CameraFeed
from kiosk.table.inbox import Inbox
from kiosk.table.table import Table

PIN = "1402"


class DrivenTable:
    def __init__(self, inbox, journal=None, sensor=None):
        self.inbox, self.journal, self.sensor = inbox, journal, sensor

    @property
    def view(self):
        return self.inbox.view

    @property
    def game(self):
        return self.view.evening.game

    @property
    def state(self):
        return self.view.state

    def record(self, kind):
        """Gives a list that fills with the announcements of this kind."""
        heard = []
        self.inbox.listen(lambda each: isinstance(each, kind) and heard.append(each))
        return heard

    def send(self, given, now):
        self.inbox.put(given, now)
        self.inbox.deliver(now)

    def tick(self, now):
        self.inbox.poll(now)
        self.inbox.tick(now)

    def clear(self, now):
        for command in (commands.EndEvening, commands.SettleUp):
            if command in self.view.legal:
                self.send(command(), now)

    def start(self, players, now, rules=None):
        self.clear(now)
        self.send(commands.Start(rules or self.view.settings.rules, tuple(players)), now)

    def draw(self, kind, players, now, rules=None, **details):
        """Gives the new competition's id."""
        rules = rules or self.view.settings.rules
        self.send(commands.MakeDraw(kind, rules, tuple(players), date(2026, 12, 4), **details), now)
        return self.view.club.competitions[-1].id

    def roll(self, now):
        self.send(commands.RollDice(), now)

    def stand(self, now):
        self.send(commands.StandOnCargo(), now)

    def undo(self, now):
        self.send(commands.UndoLast(), now)

    def enter(self, faces, now, keep=None):
        self.send(commands.EnterDice(tuple(faces), keep), now)

    def correct(self, throws_back, faces, now):
        self.send(commands.CorrectThrow(self.view.correctable[throws_back], faces), now)


def make_table(
    journal=None, sensor=None, seed=1, adviser=None, settings=None, one_game=False, **values
):
    """With a journal, it goes on from whatever that holds."""
    feeds = [CameraFeed(sensor)] if sensor else []
    feeds += [AdviceFeed(adviser)] if adviser else []
    table = Table(
        settings or Settings.of(**{"pin": PIN} | values),
        journal and journal.resumed,
        journal and journal.resumed_club,
        camera=sensor and Source.CAMERA,
        seed=seed,
        one_game=one_game,
    )
    return DrivenTable(Inbox(table, *feeds), journal, sensor)


def demo_table(clock, seed, adviser=None, **values):
    feeds = [AdviceFeed(adviser)] if adviser else []
    inbox, camera = simulated_table(Settings.of(**{"pin": PIN} | values), clock, *feeds, seed=seed)
    return DrivenTable(inbox), camera
