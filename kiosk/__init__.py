"""The game and its face. All of this package is internal; see docs/commands.md for what is not."""

import os

# Whichever module is first to import pygame, its greeting would spoil JSON on stdout.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
