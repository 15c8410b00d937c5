"""Cameras, buttons and lamps. Nothing here knows about dice or the game."""
