"""Turns SDL's events for keys, fingers, the mouse and arcade encoders into our inputs."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

import pygame

from kiosk.ui.painter import Point, Size
from kiosk.ui.switches import TOUCH, Arrow, Input, SwitchChange, Typed

_AXIS_CLOSES, _AXIS_OPENS = 0.6, 0.4  # apart, so that a noisy axis does not flutter


class EventReader:
    def __init__(
        self, display_size: Callable[[], Size], on_stage: Callable[[Point], Point]
    ) -> None:
        """`on_stage` takes a pixel of the display to its place on the page."""
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.joystick.init()
        self._display_size, self._on_stage = display_size, on_stage
        self._encoders: dict[int, object] = {}
        self._closed: set[str] = set()
        """Of the axes' and hats' directions."""

    def read(self, event: pygame.Event) -> Iterator[Input]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                name = pygame.key.name(event.key) or event.key
                yield SwitchChange(f"key:{name}", event.type == pygame.KEYDOWN)
            # Unlike a key's own letter, this has been through dead keys and input methods.
            case pygame.TEXTINPUT if event.text.strip():
                yield Typed(event.text)
            # A Mac reports fingers on its trackpad, which are not on the screen.
            case pygame.FINGERDOWN | pygame.FINGERUP if pygame.display.get_driver() != "cocoa":
                width, height = self._display_size()
                place = self._on_stage((event.x * width, event.y * height))
                yield SwitchChange(TOUCH, event.type == pygame.FINGERDOWN, place)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                # A desktop sends a touch as a click too.
                if event.button == pygame.BUTTON_LEFT and not getattr(event, "touch", False):
                    closed = event.type == pygame.MOUSEBUTTONDOWN
                    yield SwitchChange(TOUCH, closed, self._on_stage(event.pos))
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                yield SwitchChange(f"button:{event.button}", event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYAXISMOTION:
                for sign, way in (("-", -1), ("+", 1)):
                    name = f"axis:{event.axis}{sign}"
                    least = _AXIS_OPENS if name in self._closed else _AXIS_CLOSES
                    yield from self._if_changed(name, event.value * way > least)
            case pygame.JOYHATMOTION:
                across, up = event.value
                for arrow in Arrow:
                    closed = across * arrow.value[0] - up * arrow.value[1] > 0
                    yield from self._if_changed(f"hat:{arrow.name.lower()}", closed)
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # it was pulled out again
                    encoder = pygame.joystick.Joystick(event.device_index)
                    self._encoders[encoder.get_instance_id()] = encoder
            case pygame.JOYDEVICEREMOVED:
                self._encoders.pop(event.instance_id, None)

    def _if_changed(self, name: str, closed: bool) -> Iterator[SwitchChange]:
        if closed != (name in self._closed):
            self._closed ^= {name}
            yield SwitchChange(name, closed)

    def close(self) -> None:
        pygame.joystick.quit()
