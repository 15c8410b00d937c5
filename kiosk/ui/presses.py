"""From switches to the top screen's actions: taps, holds and repeats."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from hardware.buttons import Button
from kiosk.table.view import View
from kiosk.ui.faulty_switches import STUCK_SECONDS, SwitchFault, SwitchMonitor
from kiosk.ui.page import Page
from kiosk.ui.press_guard import PressGuard, Refusal
from kiosk.ui.press_runs import PressRuns
from kiosk.ui.screen import Action, Actions, Screen, ScreenStack
from kiosk.ui.switches import ENTER_KEYS, SPACE_KEY, Arrow, Input, SwitchChange, Typed, Wiring

HOLD_SECONDS = 0.8
FIRST_REPEAT_SECONDS, REPEAT_SECONDS = 0.4, 0.16
_REFUSAL_SECONDS, _REMINDER_SECONDS = 1.5, 2.5
_GAME_PLAYED_ALONE = 16
"""Presses in a row, all of one switch."""
Target = Button | Arrow | Action
"""What was pressed. An action is a spot on the screen's body."""


@dataclass
class _Down:
    target: Target
    action: Action
    screen: Screen
    since: float
    repeat_at: float


class PressHandler:
    def __init__(
        self,
        top: Callable[[], Screen],
        screens: ScreenStack,
        view: Callable[[], View],
        deliver: Callable[[float], None],
    ) -> None:
        """`deliver` has the table take the commands that an action has sent."""
        self._top, self._screens, self._view, self._deliver = top, screens, view, deliver
        self._settings, self._wiring = view().settings, Wiring(view().settings)
        self._guard, self._monitor, self.runs = PressGuard(), SwitchMonitor(), PressRuns()
        self.enter_chooses = False
        """Someone has typed or used an arrow in a menu, and will expect Enter to choose."""
        self._down: dict[str, _Down] = {}
        self._known_faults: set[str] = set()
        self._last_key = ""
        self._switches: dict[Button, str] = {}
        """For each button, the switch that last stood for it."""
        self._refusal: tuple[Refusal, float] | None = None
        """With when it leaves the screen."""

    @property
    def wiring(self) -> Wiring:
        if self._settings is not (settings := self._view().settings):
            if any(settings.input_of(b) != self._settings.input_of(b) for b in Button):
                self._monitor = SwitchMonitor()  # what was down may now be at rest
            self._settings, self._wiring = settings, Wiring(settings)
        return self._wiring

    @property
    def faults(self) -> dict[Button, SwitchFault]:
        meanings = ((self.wiring.meaning(name), f) for name, f in self._monitor.faults.items())
        return {button: fault for button, fault in meanings if isinstance(button, Button)}

    def _finished_alone(self) -> Button | Arrow | None:
        """It must be held to go on, or a faulty one would start game after game past any undo."""
        game = self._view().evening.game
        is_over = game and game.state.over and not self._screens.top
        is_alone = self.runs.presses_alone >= _GAME_PLAYED_ALONE
        return self.wiring.meaning(self.runs.latest_switch) if is_over and is_alone else None

    def actions(self, now: float) -> Actions:
        """If one button is faulty, another does two jobs: its own when held, or else FIX's."""
        actions, faulty = dict(self._top().actions(now)), list(self.faults)
        if isinstance(alone := self._finished_alone(), Button) and alone in actions:
            actions[alone] = replace(actions[alone], held=True)
        if len(faulty) == 1:
            stand_in = Button.STAND if faulty[0] is Button.FIX else Button.FIX
            own = actions.get(Button.STAND if faulty[0] is Button.FIX else faulty[0])
            fix = actions.get(Button.FIX)
            if own and fix and own.held:
                own = replace(fix, repeats=False, or_held=own)
            elif own and fix:
                own = replace(own, repeats=False, or_held=fix)
            if either := own or fix:
                actions[stand_in] = either
        for button in faulty:
            if button in actions:
                actions[button] = replace(actions[button], lit=False)
        return actions

    def holding(self, now: float) -> dict[Button, float]:
        """How far each hold has got, from 0 to 1."""
        return {
            down.target if isinstance(down.target, Button) else Button.ROLL: min(
                (now - down.since) / HOLD_SECONDS, 1
            )
            for down in self._down.values()
            if down.action.held or down.action.or_held
        }

    def refusal(self, now: float) -> Refusal | None:
        """Why the latest press did not count, for as long as the screen should say so."""
        return self._refusal[0] if self._refusal and now < self._refusal[1] else None

    def refuse(self, refusal: Refusal, now: float) -> None:
        seconds = _REMINDER_SECONDS if refusal is Refusal.NOT_HELD else _REFUSAL_SECONDS
        if refusal is not Refusal.BOUNCE:
            self._refusal = refusal, now + seconds

    def report_faulty(self, button: Button, now: float) -> str:
        """Has its switch ignored, and gives that switch's name."""
        ignored = (name for name in self._monitor.faults if self.wiring.meaning(name) is button)
        switch = next(ignored, self._switches.get(button, ""))
        self._monitor.report(switch, now)
        self._known_faults.add(switch)
        return switch

    def ignores(self, change: SwitchChange) -> bool:
        return change.at_start or change.name in self._monitor.faults

    def take(self, given: Input, page: Page, now: float) -> None:
        self.tick(now)
        if isinstance(given, Typed):
            if self._last_key not in self.wiring.learned:  # an encoder may send letters
                self._top().type(given.text, now)
                self.enter_chooses = self._screens.top is not None
            return
        is_press, meaning = self.wiring.is_press(given), self.wiring.meaning(given.name)
        is_unusable = not meaning or given.name in self._monitor.faults
        if given.name.startswith("key:"):
            self._last_key = given.name
        if not is_press:
            self._monitor.note_up(given.name)
        if not (given.at_start or given.place) and self._top().learn(given, is_unusable, now):
            self._down.pop(given.name, None)
        elif not is_press:
            self._release(given.name, now)
        elif given.at_start:
            self._monitor.note_down(given.name, now - STUCK_SECONDS)
        elif target := page.touched(given.place) if given.place else meaning:
            self._press(given, target, page, now)
        elif given.place:
            self.refuse(Refusal.MISSED, now)

    def _action_for(self, target: Target, now: float) -> Action | None:
        if isinstance(target, Arrow):
            return Action("", partial(self._top().move, target), repeats=True)
        return self.actions(now).get(target) if isinstance(target, Button) else target

    def _press(self, change: SwitchChange, target: Target, page: Page, now: float) -> None:
        name, screen = change.name, self._top()
        if isinstance(target, Arrow):
            self.enter_chooses = self._screens.top is not None
        elif self.enter_chooses and name not in self.wiring.learned:
            if name == SPACE_KEY and screen.type(" ", now):
                return
            target = Button.ROLL if name in ENTER_KEYS else target
        if isinstance(target, Button) and not change.place:
            self._monitor.note_down(name, now)
            self._switches[target] = name
        self.runs.note_closing(name, now)
        if name in self._monitor.faults:  # the header says so
            return
        action = self._action_for(target, now)
        refusal = self._guard.refusal(name, action, now)
        if refusal is Refusal.MASHING:
            self._down.clear()
        elif any(down.action.held for other, down in self._down.items() if other != name):
            refusal = Refusal.MASHING  # or a faulty switch could break off every hold
        if refusal:
            self.refuse(refusal, now)
        elif action:
            self._refusal = None
            if not (self._screens.top or action.skips):
                self.runs.note_play(name, self._view().evening)
            self._down[name] = _Down(target, action, screen, now, now + FIRST_REPEAT_SECONDS)
            if not (action.held or action.or_held):
                page.spots.clear()  # they belong to a frame that is now out of date
                self._run(action, now)

    def _run(self, action: Action, now: float) -> None:
        self._refusal = None
        action.run(now)
        self._deliver(now)

    def _release(self, name: str, now: float) -> None:
        if not (down := self._down.pop(name, None)):
            return
        if down.action.held:
            self.refuse(Refusal.NOT_HELD, now)
        elif down.action.or_held:
            self._run(down.action, now)

    def tick(self, now: float) -> None:
        self._monitor.tick(now)
        if self._monitor.faults.keys() - self._known_faults and self._screens.gives_way:
            self._screens.close_all()  # the faulty switch may have opened them
        self._known_faults = set(self._monitor.faults)
        self.enter_chooses &= self._screens.top is not None
        for name, down in list(self._down.items()):
            action = self._action_for(down.target, now)
            # A hold never carries over to another screen, or to another choice on this one.
            is_same = action and down.screen is self._top() and action.label == down.action.label
            if not (action and is_same) or now - down.since >= STUCK_SECONDS:
                del self._down[name]
            elif action.held or action.or_held:
                if now - down.since >= HOLD_SECONDS:
                    del self._down[name]
                    self.runs.presses_alone = 0  # only a finger holds for this long
                    self._run(action.or_held or action, now)
            elif not action.repeats:
                del self._down[name]
            elif now >= down.repeat_at:
                down.repeat_at = max(down.repeat_at + REPEAT_SECONDS, now)
                self._run(action, now)
